import { KIND_ENDINGS, type Kind, type Range } from './detector.ts';

export const PLACEHOLDER = new RegExp(
  String.raw`\[(?:[a-z0-9]{1,20}-){0,3}(?:${KIND_ENDINGS.join('|')}):\d{1,9}\]`,
  'g',
);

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

/** A long value, such as an image, is remembered by its length and a checksum. */
function identityOf(value: string): string {
  if (value.length <= 256) return detach(value);
  let sum = 0;
  for (let at = 0; at < value.length; at++) sum = (Math.imul(sum, 31) + value.charCodeAt(at)) | 0;
  return detach(`${value.length}:${sum}:${value.slice(-16)}`);
}

/** A copy of a string that is to be kept. A slice would keep alive the whole line that it was cut from. */
export const detach = (value: string): string => ` ${value}`.slice(1);

/** Gives each value its own placeholder, numbered within its kind in order of appearance. */
export function createPlaceholders(): (kind: Kind, value: string) => string {
  const byValue = new Map<string, string>();
  const lastNumber = new Map<Kind, number>();
  return (kind, value) => {
    const identity = identityOf(value);
    let placeholder = byValue.get(identity);
    if (!placeholder) {
      const number = (lastNumber.get(kind) ?? 0) + 1;
      lastNumber.set(kind, number);
      placeholder = `[${kind}:${number}]`;
      byValue.set(identity, placeholder);
    }
    return placeholder;
  };
}
