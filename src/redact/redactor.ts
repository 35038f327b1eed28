import { type Finder, isSpecific, type KnownValue, type Range, type RedactionOptions } from './detector.ts';
import { createRangeFinder } from './find.ts';
import { createPlaceholders } from './placeholders.ts';
import { indexValues } from './value-index.ts';
import { SHORTEST_KNOWN_VALUE } from './words.ts';

export type { KnownValue } from './detector.ts';

export interface Redactor {
  /** The text with everything private replaced by a placeholder such as `[github-token:1]`. */
  mask(text: string): string;
  /** The same for a text that follows `context`, such as its key in a record. The context is only read. */
  maskAfter(text: string, context: string): string;
  /** From now on, masks these values wherever they stand. */
  learn(values: KnownValue[]): void;
  /** How many different values were masked, by kind. */
  counts(): Record<string, number>;
}

/** Sorts ranges and joins those that overlap. */
function merge(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const range of ranges.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || range.start >= last.end) merged.push({ ...range });
    else if (range.end > last.end) Object.assign(last, { end: range.end, value: last.value + range.value });
    else if (range.start === last.start && range.end === last.end && isSpecific(range.kind)) last.kind = range.kind;
  }
  return merged;
}

/** `onFound` hears of every value that is masked. */
export function createRedactor(options: RedactionOptions = {}, onFound?: (value: KnownValue) => void): Redactor {
  const placeholders = createPlaceholders();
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

  function mask(text: string, context?: string): string {
    const ranges = findRanges(text, context);
    if (ranges.length === 0) return text;
    for (const range of ranges) onFound?.(range);
    let masked = '';
    let done = 0;
    for (const range of merge(ranges)) {
      const start = Math.max(range.start, 0);
      // Line by line, so that a text keeps its lines.
      const hidden = text.slice(start, range.end).replace(/\S[^\r\n]*/g, placeholders.of(range.kind, range.value));
      masked += text.slice(done, start) + hidden;
      done = range.end;
    }
    return masked + text.slice(done);
  }

  learn((options.values ?? []).map((value) => ({ value, kind: 'secret' })));
  // A caller may hand `mask` to `Array.map`, whose index is no context.
  return { mask: (text) => mask(text), maskAfter: mask, learn, counts: placeholders.counts };
}
