import { unescape as percentDecode } from 'node:querystring';
import type { Source } from '../input/source.ts';
import { detach } from '../util/text.ts';
import { isSpecific, type Kind, type KnownValue, type RedactionOptions } from './detector.ts';
import { decodeBase64, encodedStretches } from './encodings.ts';
import { unescaped } from './escapes.ts';
import { createRangeFinder } from './find.ts';
import { readTextsWith } from './source/look-up.ts';
import { readTexts } from './source/passes.ts';
import { distinctiveWords, SHORTEST_KNOWN_VALUE } from './words.ts';

/** These are private by where they stand: a commit in a private URL is no secret elsewhere. */
const LOCAL_KINDS = new Set<Kind>(['path', 'image', 'signature', 'term']);
const LONGEST_VALUE = 10_000;

/** A secret, and what it stands for if it is encoded. Basic authentication encodes `user:password`. */
function readingsOf(value: string): string[] {
  const decoded = decodeBase64(value)?.trim() ?? '';
  return [value, percentDecode(value), decoded.includes('\n') ? '' : decoded.replace(/^[\w.@-]{0,100}:(?!\/\/)/, '')];
}

interface Collector {
  add(found: KnownValue): void;
  values(): KnownValue[];
}

/** Keeps those of the values found that are distinctive enough to be masked everywhere. */
export function collectValues(): Collector {
  const kinds = new Map<string, Kind>();
  return {
    add({ kind, value }) {
      if (value.length < SHORTEST_KNOWN_VALUE || LOCAL_KINDS.has(kind) || kinds.get(value) === kind) return;
      for (const reading of readingsOf(value.slice(0, LONGEST_VALUE))) {
        if (distinctiveWords(reading).length === 0) continue;
        if (!kinds.has(reading) || isSpecific(kind)) kinds.set(detach(reading), kind);
      }
    },
    values: () => [...kinds].map(([value, kind]) => ({ value, kind })),
  };
}

/** The values, and the words that are only a part of one, as when a snippet cut it. */
export function withPartsAmong(words: string[], values: KnownValue[]): KnownValue[] {
  const distinct = [...new Map(values.map((each) => [each.value, each])).values()];
  const all = distinct.map(({ value }) => value).join('\n');
  const parts = words.flatMap((word) => {
    const part = /[A-Za-z0-9](?:.*[A-Za-z0-9])?/.exec(word)?.[0] ?? word;
    const whole = all.includes(part) ? distinct.find(({ value }) => value.includes(part)) : undefined;
    return whole && whole.value !== part ? [{ value: part, kind: whole.kind }] : [];
  });
  return [...values, ...parts];
}

/**
 * The values that a source shows to be secret. With `words` from `wordsToLookUp`, it is much faster, and finds at least
 * the values that those words show, in whole or in part.
 */
export async function findKnownValues(
  source: Source,
  options: RedactionOptions | undefined,
  words?: string[],
): Promise<KnownValue[]> {
  if (words?.length === 0) return [];
  const { add, values } = collectValues();
  const findRanges = createRangeFinder(options ?? {});
  const read = (text: string, context: string): void => findRanges(text, context).forEach(add);
  await (words ? readTextsWith(source, words, read) : readTexts(source, read));
  return values();
}

/** The words of texts about to be printed that could be a known value, or part of one. Ordinary text has none. */
export function wordsToLookUp(texts: string[]): string[] {
  const views = [...new Set(texts)].map(unescaped);
  const hidden = views.flatMap(encodedStretches).map(({ text }) => text);
  return [...new Set([...views, ...hidden].flatMap(distinctiveWords))];
}
