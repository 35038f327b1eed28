import { LIMITS } from '../limits.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const isOpener = (code: number): boolean => code === 0x7b || code === 0x5b;
const isCloser = (code: number): boolean => code === 0x7d || code === 0x5d;

function isEscaped(text: string, index: number): boolean {
  let before = index;
  while (text.charCodeAt(before - 1) === BACKSLASH) before--;
  return (index - before) % 2 === 1;
}

export interface Walk {
  /** The index of the bracket that matches the first, or -1. */
  match: number;
  deepest: number;
  endsInString: boolean;
}

/** Follows brackets outside strings from the one at `from` to its match, forwards (1) or backwards (-1). */
export function walkBrackets(text: string, from: number, direction: 1 | -1): Walk {
  let depth = 0;
  let deepest = 0;
  let endsInString = false;
  for (let index = from; index >= 0 && index < text.length; index += direction) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) {
      if (!isEscaped(text, index)) endsInString = !endsInString;
    } else if (!endsInString && (isOpener(code) || isCloser(code))) {
      depth += isOpener(code) ? direction : -direction;
      if (depth > deepest) deepest = depth;
      if (depth === 0) return { match: index, deepest, endsInString };
    }
  }
  return { match: -1, deepest, endsInString };
}

function hasMany(text: string, bracket: string): boolean {
  let index = -1;
  for (let count = 0; count < LIMITS.nesting / 2; count++) {
    index = text.indexOf(bracket, index + 1);
    if (index === -1) return false;
  }
  return true;
}

/** Told before parsing, which takes gigabytes on a long run of brackets. Nearly every text is cleared by counting. */
export function nestsTooDeep(text: string): boolean {
  if (text.length <= LIMITS.nesting || !(hasMany(text, '{') || hasMany(text, '['))) return false;
  const start = text.length - text.trimStart().length;
  return isOpener(text.charCodeAt(start)) && walkBrackets(text, start, 1).deepest > LIMITS.nesting;
}

export const NESTS_TOO_DEEP = `the record nests deeper than the limit of ${LIMITS.nesting} levels`;
