import { type Finder, type KnownValue, type Range, rangeOf } from './detector.ts';
import { isPlain, SHORTEST_KNOWN_VALUE } from './words.ts';

const GRAM = 4;
/** Sampling this far apart still lands once inside the first eight characters of any value. */
const STRIDE = SHORTEST_KNOWN_VALUE - GRAM + 1;
const SHORTEST_CUT = 10;

const hashAt = (text: string, at: number): number =>
  Math.imul(
    text.charCodeAt(at) ^
      (text.charCodeAt(at + 1) << 8) ^
      (text.charCodeAt(at + 2) << 16) ^
      (text.charCodeAt(at + 3) << 24),
    0x9e3779b1,
  ) >>> 14;

function sharedLength(value: string, text: string, start: number): number {
  let length = 0;
  while (length < value.length && value.charCodeAt(length) === text.charCodeAt(start + length)) length++;
  return length;
}

/** The start of a value counts when the text breaks off there, and more than a vendor's prefix was shown. */
function isCutShort(text: string, start: number, length: number): boolean {
  if (length < SHORTEST_CUT || /[\w+/-]/.test(text.charAt(start + length))) return false;
  return !isPlain(text.slice(start, start + length));
}

/** The position of the first value that does not sort before `text`. */
function placeOf(sorted: KnownValue[], text: string): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as KnownValue).value < text) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Values that start alike, in sorted order. There can be thousands: tokens of one vendor share a prefix. */
interface Family {
  sorted: KnownValue[];
  longest: number;
}

function matchIn({ sorted, longest }: Family, text: string, start: number): Range | undefined {
  let rest = text.slice(start, start + longest);
  // Of all values, the two that the text sorts between share the most with it.
  for (let first = true; rest.length >= SHORTEST_KNOWN_VALUE; first = false) {
    const place = placeOf(sorted, rest);
    let shared = 0;
    for (const known of [sorted[place], sorted[place - 1]]) {
      if (!known) continue;
      shared = Math.min(sharedLength(known.value, text, start), rest.length);
      if (shared === known.value.length || (first && isCutShort(text, start, shared))) {
        return rangeOf(known.kind, start, text.slice(start, start + shared));
      }
    }
    if (place === 0) break;
    rest = rest.slice(0, shared);
  }
  return undefined;
}

/** Finds any of many values of eight characters or more, in time that hardly depends on their number. */
export function indexValues(values: KnownValue[]): Finder {
  /** A bit for each offset at which a value has four characters with this hash. */
  const offsets = new Uint8Array(1 << 18);
  const families = new Map<string, Family>();
  for (const known of values.toSorted((a, b) => (a.value < b.value ? -1 : 1))) {
    const head = known.value.slice(0, SHORTEST_KNOWN_VALUE);
    const family = families.get(head) ?? { sorted: [], longest: 0 };
    family.sorted.push(known);
    family.longest = Math.max(family.longest, known.value.length);
    families.set(head, family);
    for (let offset = 0; offset < STRIDE; offset++) (offsets[hashAt(head, offset)] as number) |= 1 << offset;
  }

  return (text) => {
    const found: Range[] = [];
    let covered = 0;
    for (let at = 0; at + GRAM <= text.length; at += STRIDE) {
      const bits = offsets[hashAt(text, at)] as number;
      for (let offset = Math.min(at, STRIDE - 1); bits !== 0 && offset >= 0; offset--) {
        const start = at - offset;
        if (!(bits & (1 << offset)) || start + SHORTEST_KNOWN_VALUE <= covered) continue;
        const family = families.get(text.slice(start, start + SHORTEST_KNOWN_VALUE));
        const range = family && matchIn(family, text, start);
        if (!range) continue;
        found.push(range);
        covered = range.end;
      }
    }
    return found;
  };
}
