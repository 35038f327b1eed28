import { SHORTEST_KNOWN_VALUE as LENGTH, telltalePieces } from '../words.ts';

/** Sampling four bytes this far apart lands once inside every needle. */
const STRIDE = LENGTH - 3;
const MIX = 0x9e3779b1;

/** Eight-character parts of a word, of which any secret that the word shows must hold one. */
function windowsOf(word: string): string[] {
  const starts = telltalePieces(word).flatMap(({ piece, at }) => {
    const last = at + piece.length - LENGTH;
    return piece.length >= LENGTH ? [at, last] : Array.from({ length: at - last + 1 }, (_, step) => last + step);
  });
  return starts
    .filter((start) => start >= 0 && start + LENGTH <= word.length)
    .map((start) => word.slice(start, start + LENGTH));
}

/**
 * How a text may be written in a file: as it is, escaped once or twice, percent-encoded, in base64 at any offset, or
 * as UTF-16 in JSON.
 */
function spellingsOf(window: string): string[] {
  const escaped = JSON.stringify(window).slice(1, -1);
  const bytes = Buffer.from(window);
  const encoded = [0, 1, 2].map((offset) => bytes.toString('base64', offset, offset + 6));
  encoded.push(`${window[0]}\\u0000${window[1]}`, `${window[0]}\\\\u0000`);
  if (/^\w+$/.test(window)) return [window, ...encoded];
  const percent = (pattern: RegExp): string =>
    window.replace(pattern, (symbol) => Buffer.from(symbol).toString('hex').toUpperCase().replace(/../g, '%$&'));
  return [
    window,
    escaped,
    JSON.stringify(escaped).slice(1, -1),
    percent(/[^\w.~-]/gu),
    percent(/[^\w.~!*'()-]/gu),
    ...encoded,
  ];
}

const slotOf = (view: DataView, at: number, { length }: Uint8Array): number =>
  Math.imul(view.getInt32(at, true), MIX) >>> Math.clz32(length - 1);

const fingerprint = (view: DataView, at: number): number =>
  (Math.imul(view.getInt32(at, true), MIX) ^ view.getInt32(at + 4, true)) >> 1;

/** The first position from `start` at which one of the words may stand, or -1. */
export type NeedleSearch = (bytes: Buffer, start: number, end: number) => number;

/** Searches bytes for all the words, and the start of each literal, at once, so the cost does not grow with their number. */
export function searchFor(words: string[], literals: string[] = []): NeedleSearch {
  const spellings = [...new Set(words.flatMap(windowsOf))].flatMap(spellingsOf).concat(literals);
  /** A bit for each offset at which a needle has four bytes with this hash. It is sized to stay nearly empty. */
  const offsets = new Uint8Array(2 ** Math.min(24, Math.max(16, 40 - Math.clz32(spellings.length))));
  const fingerprints = new Set<number>();
  const needle = Buffer.alloc(LENGTH + 4);
  const needleView = new DataView(needle.buffer, needle.byteOffset);
  for (const spelling of spellings) {
    needle.write(spelling);
    fingerprints.add(fingerprint(needleView, 0));
    for (let offset = 0; offset < STRIDE; offset++) {
      (offsets[slotOf(needleView, offset, offsets)] as number) |= 1 << offset;
    }
  }
  let viewed: Buffer | undefined;
  let view: DataView = needleView;
  return (bytes, start, end) => {
    if (bytes !== viewed) view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    viewed = bytes;
    return nextNeedle(offsets, fingerprints, view, start, end);
  };
}

function nextNeedle(
  offsets: Uint8Array,
  fingerprints: Set<number>,
  view: DataView,
  start: number,
  end: number,
): number {
  for (let at = start + STRIDE - 1; at + 4 <= end; at += STRIDE) {
    const bits = offsets[slotOf(view, at, offsets)] as number;
    for (let offset = STRIDE - 1; bits !== 0 && offset >= 0; offset--) {
      const from = at - offset;
      if (bits & (1 << offset) && from + LENGTH <= end && fingerprints.has(fingerprint(view, from))) return from;
    }
  }
  return -1;
}
