import { detach, digest } from '../util/text.ts';
import { KIND_ENDINGS, type Kind, type Range } from './detector.ts';

const PLACEHOLDER = new RegExp(String.raw`\[(?:[a-z0-9]{1,20}-){0,3}(?:${KIND_ENDINGS.join('|')}):\d{1,9}\]`, 'g');

export const betweenPlaceholders = (text: string): string[] => text.split(PLACEHOLDER);

/** Drops ranges that touch a placeholder of an earlier redaction, which is what makes a second one change nothing. */
export function outsidePlaceholders(text: string, ranges: Range[]): Range[] {
  if (ranges.length === 0 || !text.includes('[')) return ranges;
  const placeholders = text.matchAll(PLACEHOLDER);
  let next = placeholders.next().value;
  return ranges
    .sort((a, b) => a.start - b.start)
    .filter(({ start, end }) => {
      while (next && next.index + next[0].length <= start) next = placeholders.next().value;
      return !next || next.index >= end;
    });
}

/** A long value, such as an image, is remembered by its digest. */
const LONGEST_KEPT = 100;

interface Placeholders {
  /** Each value has its own, numbered within its kind in order of appearance. */
  of(kind: Kind, value: string): string;
  counts(): Record<string, number>;
}

export function createPlaceholders(): Placeholders {
  const byValue = new Map<string | number, string>();
  const counts: Record<string, number> = {};
  return {
    of(kind, value) {
      const identity = value.length > LONGEST_KEPT ? digest(value) : detach(value);
      let placeholder = byValue.get(identity);
      if (!placeholder) {
        counts[kind] = (counts[kind] ?? 0) + 1;
        placeholder = `[${kind}:${counts[kind]}]`;
        byValue.set(identity, placeholder);
      }
      return placeholder;
    },
    counts: () => ({ ...counts }),
  };
}
