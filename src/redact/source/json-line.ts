import { splitLogPrefix } from '../../input/log-prefix.ts';

// A line is held as Latin-1, one character a byte, so that whatever is not edited is written back byte for byte.

const BACKSLASH = 0x5c;
const JSON_START = /^[ \t]*["{}[\],]/;
const BETWEEN_STRINGS =
  /(?:[ \t\r\n{}[\],:]{1,1000}|-?\d{1,400}(?:\.\d{1,400})?(?:[eE][+-]?\d{1,9})?(?![\d.-])|true|false|null){0,1000}/y;

export const fromBytes = (raw: string): string =>
  /[\x80-\xff]/.test(raw) ? Buffer.from(raw, 'latin1').toString() : raw;
export const toBytes = (text: string): string =>
  /[^\0-\x7f]/.test(text) ? Buffer.from(text).toString('latin1') : text;

/** Where the next string opens, or the line's length; -1 if something other than JSON comes first. */
function nextOpening(line: string, from: number): number {
  if (line[from + 1] === '"' && (line[from] === ':' || line[from] === ',')) return from + 1;
  for (let at = from; ; at = BETWEEN_STRINGS.lastIndex) {
    if (at >= line.length || line[at] === '"') return Math.min(at, line.length);
    BETWEEN_STRINGS.lastIndex = at;
    BETWEEN_STRINGS.test(line);
    if (BETWEEN_STRINGS.lastIndex === at) return -1;
  }
}

function closingQuote(line: string, from: number): number {
  for (let quote = line.indexOf('"', from); quote !== -1; quote = line.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (line.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return -1;
}

/** Where a line's JSON starts, after any prefix from a log collector; -1 if it has none. */
export function jsonStart(line: string): number {
  if (line.startsWith('{"')) return 0;
  const brace = line.indexOf('{"');
  if (brace > 0 && brace < 1000 && splitLogPrefix(fromBytes(line.slice(0, brace))).text === '') return brace;
  return JSON_START.test(line) ? 0 : -1;
}

/**
 * The start and end of the content of each string, in one flat list, if the rest of the line is JSON. The line may be a
 * record, several, a torn one, or a line of a pretty-printed one.
 */
export function stringBounds(line: string, start: number): number[] | undefined {
  const bounds: number[] = [];
  for (let quote = nextOpening(line, start); quote !== line.length; ) {
    if (quote === -1) return undefined;
    const end = closingQuote(line, quote + 1);
    if (end === -1)
      return line[start] === '{' ? [...bounds, quote + 1, Math.max(quote + 1, line.trimEnd().length)] : undefined;
    bounds.push(quote + 1, end);
    quote = nextOpening(line, end + 1);
  }
  return bounds;
}

/** Whether a line is a record. Text, pretty-printed JSON and a log's chunks take their meaning from other lines. */
export function standsAlone(bytes: Buffer, start: number, end: number): boolean {
  const head = bytes.toString('latin1', start, Math.min(end, start + 120));
  return head.startsWith('{"') && !head.includes('"chunk":');
}
