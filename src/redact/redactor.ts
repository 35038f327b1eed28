import type { Finder, KnownValue, Range, RedactionOptions } from './detector.ts';
import { createRangeFinder } from './find.ts';
import { createPlaceholders } from './placeholders.ts';
import { indexValues } from './value-index.ts';
import { SHORTEST_KNOWN_VALUE } from './words.ts';

export type { KnownValue } from './detector.ts';

export interface Redactor {
  /** The text with everything private replaced by a placeholder such as `[github-token:1]`. */
  mask(text: string): string;
  /** From now on, masks these values wherever they stand. */
  learn(values: KnownValue[]): void;
  /** How many places were masked, by kind. */
  counts(): Record<string, number>;
}

/** The two halves of `mask`, for a caller that meets the same text many times. */
export interface Masker extends Redactor {
  find(text: string, context?: string): Range[];
  apply(text: string, ranges: Range[]): string;
}

/** `github-token` says more than `token`. */
const isSpecific = ({ kind }: Range): boolean => kind.includes('-') || kind === 'jwt';

/** Sorts ranges and joins those that overlap. */
function merge(text: string, ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const range of ranges.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || range.start >= last.end) merged.push({ ...range });
    else if (range.end > last.end) Object.assign(last, { end: range.end, value: text.slice(last.start, range.end) });
    else if (range.start === last.start && range.end === last.end && isSpecific(range)) last.kind = range.kind;
  }
  return merged;
}

export function createMasker(options: RedactionOptions = {}): Masker {
  const placeholderOf = createPlaceholders();
  const counts: Record<string, number> = {};
  const known = new Map<string, KnownValue>();
  let findKnown: Finder | undefined;
  const findRanges = createRangeFinder(options, (text) => {
    if (known.size === 0) return [];
    findKnown ??= indexValues([...known.values()]);
    return findKnown(text);
  });

  function learn(values: KnownValue[]): void {
    for (const each of values) {
      if (each.value.length < SHORTEST_KNOWN_VALUE || known.has(each.value)) continue;
      known.set(each.value, each);
      findKnown = undefined;
    }
  }

  function find(text: string, context?: string): Range[] {
    const ranges = findRanges(text, context);
    return ranges.length > 1 ? merge(text, ranges) : ranges;
  }

  function apply(text: string, ranges: Range[]): string {
    let masked = '';
    let done = 0;
    for (const { start, end, kind, value } of ranges) {
      const placeholder = placeholderOf(kind, value);
      counts[kind] = (counts[kind] ?? 0) + 1;
      // Line by line, so that a text keeps its lines.
      masked += text.slice(done, Math.max(start, 0));
      masked += text.slice(Math.max(start, 0), end).replace(/\S[^\r\n]*/g, placeholder);
      done = end;
    }
    return masked + text.slice(done);
  }

  learn((options.values ?? []).map((value) => ({ value, kind: 'secret' })));
  return { find, apply, learn, mask: (text) => apply(text, find(text)), counts: () => ({ ...counts }) };
}

export const createRedactor: (options?: RedactionOptions) => Redactor = createMasker;
