import { lowBytes } from './bytes.ts';
import type { Detector, Finder, Range } from './detector.ts';

const BITS = 6;
const SPAN = 4096;
const SYMBOLS = 'abcdefghijklmnopqrstuvwxyz0 "\'-_.:/\\@=~;,\t$*(';

/** Folds a byte into six bits: case is lost, all digits are one, and what no cue uses is zero. */
const FOLDED = new Uint8Array(256);
for (const [index, symbol] of [...SYMBOLS].entries()) {
  FOLDED[symbol.charCodeAt(0)] = FOLDED[symbol.toUpperCase().charCodeAt(0)] = index + 1;
}
FOLDED.fill(SYMBOLS.indexOf('0') + 1, 0x30, 0x3a);

interface Cue {
  text: string;
  owner: number;
  /** Another cue that may stand where this one does. */
  next: Cue | undefined;
}

/** For each three folded characters, the place in `cues` of the first cue that starts with them. */
interface CueTable {
  places: Uint16Array;
  cues: (Cue | undefined)[];
}

function tabulate(detectors: Detector[]): CueTable {
  const table: CueTable = { places: new Uint16Array(1 << (3 * BITS)), cues: [undefined] };
  const fold = (text: string, at: number): number => FOLDED[text.charCodeAt(at) || 0] as number;
  // A short cue covers a span of the table. It goes in first, so that longer cues inside the span link to it.
  for (const length of [1, 2, 3]) {
    detectors.forEach(({ cues }, owner) => {
      for (const text of cues) {
        if (Math.min(text.length, 3) !== length) continue;
        const first = (fold(text, 0) << (2 * BITS)) | (fold(text, 1) << BITS) | fold(text, 2);
        const place = table.cues.push({ text, owner, next: table.cues[table.places[first] as number] }) - 1;
        table.places.fill(place, first, first + (1 << ((3 - length) * BITS)));
      }
    });
  }
  return table;
}

function standsAt({ text }: Cue, bytes: Buffer, at: number): boolean {
  for (let index = 3; index < text.length; index++) {
    if (FOLDED[text.charCodeAt(index)] !== FOLDED[bytes[at + index] as number]) return false;
  }
  return true;
}

/**
 * Fills `hits` with the positions from `start` to `end` whose three characters begin some cue, each followed by that
 * cue's place, and returns how much it filled. This loop is most of a scan, so it has no branch and no call.
 */
function findHits(places: Uint16Array, bytes: Buffer, start: number, end: number, hits: Int32Array): number {
  const folded = FOLDED;
  let trigram = ((folded[bytes[start] as number] as number) << 6) | (folded[bytes[start + 1] as number] as number);
  let filled = 0;
  for (let at = start; at < end; at++) {
    trigram = ((trigram & 0xfff) << 6) | (folded[bytes[at + 2] as number] as number);
    const place = places[trigram] as number;
    hits[filled] = at;
    hits[filled + 1] = place;
    filled += (-place >>> 31) << 1;
  }
  return filled;
}

/** Runs each detector at its cues, for one table look-up a character. The ranges may overlap. */
export function combineDetectors(detectors: Detector[]): Finder {
  const { places, cues } = tabulate(detectors);
  const hits = new Int32Array(2 * SPAN);
  const resumeAt = new Int32Array(detectors.length);
  return (text) => {
    const found: Range[] = [];
    const bytes = lowBytes(text);
    resumeAt.fill(0);
    for (let start = 0; start < text.length; start += SPAN) {
      const filled = findHits(places, bytes, start, Math.min(start + SPAN, text.length), hits);
      for (let index = 0; index < filled; index += 2) {
        const at = hits[index] as number;
        for (let cue = cues[hits[index + 1] as number]; cue; cue = cue.next) {
          if (!standsAt(cue, bytes, at) || at < (resumeAt[cue.owner] as number)) continue;
          resumeAt[cue.owner] = (detectors[cue.owner] as Detector).find(text, at, found);
        }
      }
    }
    return found;
  };
}
