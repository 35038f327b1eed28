/**
 * Finds where a JSON value ends, without building it. Each function returns the position after the value, or NOT_PLAIN
 * for what is not JSON, has white space between its tokens or nests deeply. `JSON.parse` then has the last word.
 */
export const NOT_PLAIN = -1;

/** A line's bytes. `escapes` counts the backslashes that were met in strings. */
export interface Line {
  bytes: Buffer;
  view: DataView;
  end: number;
  escapes: number;
}

export const QUOTE = 0x22;
export const COMMA = 0x2c;
const COLON = 0x3a;
export const OPEN_ARRAY = 0x5b;
export const OPEN_OBJECT = 0x7b;
/** `]` and `}` each come two after their opener. */
export const TO_CLOSER = 2;
const BACKSLASH = 0x5c;
const DEEPEST = 64;

const tableOf = (characters: string): Uint8Array =>
  new Uint8Array(256).map((_, byte) => Number(characters.includes(String.fromCharCode(byte))));
const SHORT_ESCAPES = tableOf('"\\/bfnrt');
const HEX_DIGITS = tableOf('0123456789abcdefABCDEF');
const IN_NUMBERS = tableOf('0123456789+-.eE');
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const [TRUE, NULL, FALS] = ['true', 'null', 'fals'].map((word) => Buffer.from(word).readInt32LE());

/** The lowest bit that is set marks the first of four bytes that is a quote, a backslash or a control code. */
const stopsIn = (word: number): number =>
  (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
const firstStop = (stops: number): number => (31 - Math.clz32(stops & -stops)) >> 3;

function isUnicodeEscape(bytes: Buffer, at: number): boolean {
  for (let digit = 2; digit < 6; digit++) if (HEX_DIGITS[bytes[at + digit] as number] !== 1) return false;
  return bytes[at + 1] === 0x75;
}

/** Most bytes of a transcript pass through this loop, eight at a time. */
export function endOfString(line: Line, quote: number): number {
  const { bytes, view, end } = line;
  for (let at = quote + 1; at < end; ) {
    if (at + 8 <= end) {
      const low = stopsIn(view.getInt32(at, true));
      const high = stopsIn(view.getInt32(at + 4, true));
      if ((low | high) === 0) {
        at += 8;
        continue;
      }
      at += low === 0 ? 4 + firstStop(high) : firstStop(low);
    }
    const byte = bytes[at] as number;
    if (byte === QUOTE) return at + 1;
    if (byte === BACKSLASH) {
      line.escapes++;
      if (SHORT_ESCAPES[bytes[at + 1] as number] !== 1 && !isUnicodeEscape(bytes, at)) break;
      at += 2;
    } else if (byte < 0x20) break;
    else at++;
  }
  return NOT_PLAIN;
}

function endOfScalar({ bytes, view, end }: Line, start: number): number {
  let at = start;
  while (at < end && (bytes[at] as number) >= 0x30 && (bytes[at] as number) <= 0x39) at++;
  const isWhole = at > start && (bytes[start] !== 0x30 || at === start + 1);
  if (isWhole && IN_NUMBERS[bytes[at] as number] !== 1) return at;

  const word = start + 4 < end ? view.getInt32(start, true) : 0;
  if (word === TRUE || word === NULL) return start + 4;
  if (word === FALS && bytes[start + 4] === 0x65) return start + 5;
  while (at < end && IN_NUMBERS[bytes[at] as number] === 1) at++;
  return NUMBER.test(bytes.toString('latin1', start, at)) ? at : NOT_PLAIN;
}

/** The position after a key and its colon. */
export function endOfKey(line: Line, start: number): number {
  const colon = line.bytes[start] === QUOTE ? endOfString(line, start) : NOT_PLAIN;
  return colon !== NOT_PLAIN && line.bytes[colon] === COLON ? colon + 1 : NOT_PLAIN;
}

export function endOfValue(line: Line, start: number, depth: number): number {
  const { bytes } = line;
  const opener = bytes[start];
  if (opener === QUOTE) return endOfString(line, start);
  if (opener !== OPEN_OBJECT && opener !== OPEN_ARRAY) return endOfScalar(line, start);
  if (bytes[start + 1] === opener + TO_CLOSER) return start + 2;
  for (let at = start + 1; depth < DEEPEST && at < line.end; at++) {
    if (opener === OPEN_OBJECT) at = endOfKey(line, at);
    if (at !== NOT_PLAIN) at = endOfValue(line, at, depth + 1);
    if (at === NOT_PLAIN) break;
    if (bytes[at] !== COMMA) return bytes[at] === opener + TO_CLOSER ? at + 1 : NOT_PLAIN;
  }
  return NOT_PLAIN;
}
