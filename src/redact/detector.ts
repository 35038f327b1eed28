import type { Config } from '../config/settings.ts';

export type RedactionOptions = NonNullable<Config['redaction']>;

/** Every kind is one of these, or ends in one. That is how a placeholder is told from code such as `rows[i:1]`. */
export const KIND_ENDINGS = [
  'token',
  'key',
  'secret',
  'password',
  'cookie',
  'jwt',
  'webhook',
  'host',
  'ip',
  'path',
  'email',
  'user',
  'term',
  'image',
  'signature',
] as const;
type KindEnding = (typeof KIND_ENDINGS)[number];
export type Kind = KindEnding | `${string}-${KindEnding}`;

/** `github-token` says more than `token`. */
export const isSpecific = (kind: Kind): boolean => kind.includes('-') || kind === 'jwt';

/** A value that a transcript shows to be secret. Plain data, so it can cross threads. */
export interface KnownValue {
  value: string;
  kind: Kind;
}

/** A stretch of a text that must be masked. `value` is what it says once decoded. */
export interface Range extends KnownValue {
  start: number;
  end: number;
}

export type Finder = (text: string) => Range[];

/** A detector runs only where one of its cues stands, so most patterns are never even compiled. */
export interface Detector {
  /** Literal texts. Case is ignored, and any digit stands for every digit. */
  cues: string[];
  /** Adds what it finds around the cue at `at`, and returns the position before which it need not run again. */
  find(text: string, at: number, found: Range[]): number;
}

export const rangeOf = (kind: Kind, start: number, value: string): Range => ({
  kind,
  start,
  end: start + value.length,
  value,
});

/** Runs a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

/** A detector that tries a sticky pattern at each cue, and has `read` say what a match holds. */
export function onMatch(
  cues: string[],
  pattern: RegExp,
  read: (match: RegExpExecArray, text: string) => Range[] | Range | undefined,
): Detector {
  return {
    cues,
    find(text, at, found) {
      const match = matchAt(pattern, text, at);
      if (!match) return at;
      let end = endOf(match);
      for (const range of [read(match, text) ?? []].flat()) {
        found.push(range);
        end = Math.max(end, range.end);
      }
      return end;
    },
  };
}

/**
 * A detector that masks a pattern's whole match, with a group `head` that a lookbehind takes from before the cue.
 * With the `d` flag it masks the first group only.
 */
export function masking(kind: Kind, cues: string[], pattern: RegExp, accepts?: (value: string) => boolean): Detector {
  return onMatch(cues, pattern, (match) => {
    const head = match.groups?.head ?? '';
    const range = match.indices?.[1]
      ? rangeOf(kind, match.indices[1][0], match[1] as string)
      : rangeOf(kind, match.index - head.length, head + match[0]);
    return !accepts || accepts(range.value) ? range : undefined;
  });
}

/** A list of words, written as one text to keep tables short. */
export const list = (words: string): string[] => words.replaceAll('\n', ' ').split(' ').filter(Boolean);
