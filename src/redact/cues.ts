import type { Detector, Finder, Range } from './detector.ts';

const BITS = 6;
const OTHER = 0;
const SYMBOLS = 'abcdefghijklmnopqrstuvwxyz0 "\'-_.:/\\@=~;,\t$*(';

/** Folds a character into six bits: case is lost, and all digits are one. */
const FOLDED = new Uint8Array(128);
for (const [index, symbol] of [...SYMBOLS].entries()) {
  FOLDED[symbol.charCodeAt(0)] = FOLDED[symbol.toUpperCase().charCodeAt(0)] = index + 1;
}
FOLDED.fill(SYMBOLS.indexOf('0') + 1, 0x30, 0x3a);

function fold(text: string, at: number): number {
  const code = at < text.length ? text.charCodeAt(at) : 0;
  return code < 128 ? (FOLDED[code] as number) : OTHER;
}

interface Cue {
  text: string;
  owner: number;
}

function standsAt(cue: string, text: string, at: number): boolean {
  for (let index = 1; index < cue.length; index++) if (fold(cue, index) !== fold(text, at + index)) return false;
  return true;
}

/** Calls `visit` for each cue in a text until it returns true. One table look-up a character, however many cues. */
function createScanner(
  detectors: Detector[],
): (text: string, visit: (owner: number, at: number) => unknown) => boolean {
  const groupOfTrigram = new Uint16Array(1 << (3 * BITS));
  const groups: Cue[][] = [[]];
  const cues = detectors.flatMap(({ cues }, owner) => cues.map((text) => ({ text, owner })));
  // A short cue covers a span of trigrams. It goes in first, so that longer cues inside the span inherit it.
  for (const length of [1, 2, 3]) {
    for (const cue of cues) {
      if (Math.min(cue.text.length, 3) !== length) continue;
      const first = (fold(cue.text, 0) << (2 * BITS)) | (fold(cue.text, 1) << BITS) | fold(cue.text, 2);
      const group = groups.push([...(groups[groupOfTrigram[first] as number] as Cue[]), cue]) - 1;
      groupOfTrigram.fill(group, first, first + (1 << ((3 - length) * BITS)));
    }
  }

  return (text, visit) => {
    let trigram = (fold(text, 0) << BITS) | fold(text, 1);
    for (let at = 0; at < text.length; at++) {
      trigram = ((trigram << BITS) | fold(text, at + 2)) & ((1 << (3 * BITS)) - 1);
      const group = groupOfTrigram[trigram] as number;
      if (group === 0) continue;
      for (const cue of groups[group] as Cue[]) if (standsAt(cue.text, text, at) && visit(cue.owner, at)) return true;
    }
    return false;
  };
}

export interface DetectorSet {
  /** Ranges in the order of their cues. They may overlap. */
  find: Finder;
  hasCue(text: string): boolean;
}

export function combineDetectors(detectors: Detector[]): DetectorSet {
  const scan = createScanner(detectors);
  return {
    find(text) {
      const found: Range[] = [];
      const resumeAt: number[] = [];
      scan(text, (owner, at) => {
        if (at >= (resumeAt[owner] ?? 0)) resumeAt[owner] = (detectors[owner] as Detector).find(text, at, found);
      });
      return found;
    },
    hasCue: (text) => scan(text, () => true),
  };
}
