/** A secret shorter than this is masked where it is found, and not looked for elsewhere. */
export const SHORTEST_KNOWN_VALUE = 8;

/** For a to z, the letters that often follow it in English and in identifiers. About half of all pairs are here. */
const FOLLOWERS = `bcdfgiklmnprstuvwxyz abcejilorstuy acehiklorstuy abdegilmorsuy abcdefghijklmnopqrstuvwxy aefilorstuy
  aeghilmnorsu aeilmortuy abcdefgklmnopqrstvxz aeosu aefgilnsu abcdefiklmopstuvy abdeilmopsuy acdefghiklmnopstuvy
  abcdefgijklmnoprstuvwxy adehiloprstuy lu abcdefgiklmnoprstuvwy acefhiklmnopqstuwy acdefghilmnoprstuwy
  abcdefgilmnprstx aeio aehilnors aceipt abceilmnopstw aeio`.split(/\s+/);

/** Letters and digits, with the symbols that people put inside passwords but not inside names. */
const PIECE = /[A-Za-z0-9]+(?:[!$^*][A-Za-z0-9]+){0,9}/g;
const PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|./g;
const NUMBER_OR_TIME = /^\d+(?:T\d+)?Z?$/;
const LONGEST_WORD = 24;
const LONGEST_NAME = 80;

function rarePairs(word: string): number {
  let rare = 0;
  for (let at = 1; at < word.length; at++) {
    if (!FOLLOWERS[word.charCodeAt(at - 1) - 0x61]?.includes(word.charAt(at))) rare++;
  }
  return rare;
}

/** Whether a run of letters and digits is neither a word, a number nor a name made of words. */
function isOdd(piece: string): boolean {
  if (piece.length < 4 || NUMBER_OR_TIME.test(piece)) return false;
  if (piece.length > LONGEST_NAME || /[!$^*]/.test(piece)) return true;
  const long = piece.length >= SHORTEST_KNOWN_VALUE;
  if (/\d/.test(piece)) return long || /\d[A-Za-z]+\d|[A-Za-z]\d+[A-Za-z]/.test(piece);
  const parts = piece.match(PART) ?? [];
  if (parts.some((part) => part.length > LONGEST_WORD)) return true;
  const oddities = parts.reduce((sum, part) => sum + rarePairs(part.toLowerCase()) + Number(part.length < 3), 0);
  return oddities >= (long ? 2 + Math.floor(piece.length / 14) : 4);
}

interface Piece {
  piece: string;
  at: number;
}

/** The pieces of a text that look generated, or made up as a password. */
function* oddPieces(text: string): Iterable<Piece> {
  for (const match of text.matchAll(PIECE)) if (isOdd(match[0])) yield { piece: match[0], at: match.index };
}

/** Plain text is words, numbers, and names or paths made of them. */
export function isPlain(text: string): boolean {
  for (const _ of oddPieces(text)) return false;
  return true;
}

/** Whether so little of a text reads as words that no one chose it. Hashes, code and paths do not count. */
export function isRandom(text: string): boolean {
  const letters = text.replace(/[^A-Za-z]/g, '');
  const hasBothCases = /[a-z]/.test(text) && /[A-Z]/.test(text);
  if (!hasBothCases && !/^(?![\da-f]+$)(?=\D*\d)[a-z\d]{16,}$/i.test(text)) return false;
  if (text.length < SHORTEST_KNOWN_VALUE || /[.(]|%2F/.test(text) || isPlain(text)) return false;
  const words = (text.match(PART) ?? []).filter(
    (part) => /^[A-Z]?[a-z]{2}/.test(part) && /[aeiouy]/i.test(part) && rarePairs(part.toLowerCase()) === 0,
  );
  return words.join('').length < letters.length / 2;
}

/** Four words or more with dashes between, as password managers make them. A folder's name is none. */
const PASSPHRASE = /(?<![\w/.-])[A-Za-z]{3,12}(?:-[A-Za-z]{3,12}){3,11}(?![\w/-])/g;

/** The pieces by which a secret can be told from the text around it. */
export const telltalePieces = (word: string): Piece[] => [
  ...oddPieces(word),
  ...Array.from(word.includes('-') ? word.matchAll(PASSPHRASE) : [], ({ 0: piece, index }) => ({ piece, at: index })),
];

/**
 * The words of a text that are long and odd enough to be recognised anywhere. A secret spreads through a transcript
 * exactly when it has one, so a text without any cannot hold a secret that was labelled elsewhere.
 */
export const distinctiveWords = (text: string): string[] =>
  text.split(/\s+/).filter((word) => word.length >= SHORTEST_KNOWN_VALUE && telltalePieces(word).length > 0);
