import { unescape as percentDecode } from 'node:querystring';
import { lowBytes } from './bytes.ts';
import { endOf, matchAt } from './detector.ts';

/** A stretch of a text that hides another. */
export interface Encoded {
  start: number;
  end: number;
  text: string;
  /** Where a position in `text` lies in the stretch. Absent when the stretch can only be masked as a whole. */
  offsetOf?: (position: number) => number;
}

/** What each of four base64 characters can be when they encode printable ASCII. Few words have three such fours in a row. */
const QUAD = ['CDIJKLMNOPQRSTUVWXYZabcdef', 'ACDEFGHQSTUVWXgijklmnwyz0123', 'ABEFIJMNQRUVYZcdghklopstwx014589'];
const SIGN_LENGTH = 12;

/** For each byte, a bit for each of the twelve places where it fits. */
const FITS = new Uint16Array(256);
for (const [place, characters] of [...QUAD, `${QUAD.join('')}qruv67+/_-=`].entries()) {
  for (const byte of Buffer.from(characters)) (FITS[byte] as number) |= 0x111 << place;
}

/** The next position where base64 of text seems to start, or -1. Read from its end, most windows fail at once. */
function nextBase64(bytes: Buffer, start: number, end: number): number {
  for (let at = start; at + SIGN_LENGTH <= end; ) {
    let unread = SIGN_LENGTH - 1;
    let places = FITS[bytes[at + unread] as number] as number;
    while (places !== 0 && unread > 0) places = (places >> 1) & (FITS[bytes[at + --unread] as number] as number);
    if (places !== 0) return at;
    at += unread + 1;
  }
  return -1;
}

const BASE64_LINE = /[\w+/-]*={0,2}/y;
const BASE64_BEFORE = /(?<=([A-Za-z0-9+/]{0,401}))/y;
const WRAP = /\r?\n[ \t]*(?=[\w+/-]+={0,2}(?:["'\r\n]|$))/y;
const SHORTEST_WRAPPED_LINE = 60;
const NOT_TEXT = /[^\P{Cc}\t\n\r]|\ufffd/u;

/** The text that base64 stands for, or undefined if it stands for other bytes. */
export function decodeBase64(encoded: string): string | undefined {
  if (!/^[\w+/\s-]+={0,2}$/.test(encoded)) return undefined;
  const text = Buffer.from(encoded, 'base64').toString();
  return NOT_TEXT.test(text) ? undefined : text;
}

function endOfBase64(text: string, start: number): number {
  for (let from = start; ; ) {
    const end = endOf(matchAt(BASE64_LINE, text, from) as RegExpExecArray);
    const wrap = end - from >= SHORTEST_WRAPPED_LINE && (end - from) % 4 === 0 && matchAt(WRAP, text, end);
    if (!wrap) return end;
    from = endOf(wrap);
  }
}

function base64Stretches(text: string): Encoded[] {
  const stretches: Encoded[] = [];
  if (text.length < SIGN_LENGTH) return stretches;
  const bytes = lowBytes(text);
  for (let start = nextBase64(bytes, 0, text.length); start !== -1; ) {
    const end = endOfBase64(text, start);
    // Text that begins with characters outside ASCII is recognised only further in.
    const before = matchAt(BASE64_BEFORE, text, start)?.[1]?.length ?? 0;
    const from = before % 4 === 0 ? start - before : start;
    stretches.push({ start: from, end, text: Buffer.from(text.slice(from, end), 'base64').toString() });
    start = nextBase64(bytes, Math.max(end, start + 1), text.length);
  }
  return stretches;
}

const PERCENT_CODE = /%[0-7][0-9A-Fa-f]/g;
const PERCENT_CHARACTER = /%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}/iy;
const PERCENT_WORD = /(?<=([^\s"<>]{0,2000}))[^\s"<>]{1,8000}/y;

function percentStretch(start: number, word: string): Encoded {
  const offsets: number[] = [];
  let text = '';
  for (let at = 0; at < word.length; ) {
    const code = word[at] === '%' && matchAt(PERCENT_CHARACTER, word, at)?.[0];
    text += code ? percentDecode(code) : word.charAt(at);
    while (offsets.length < text.length) offsets.push(at);
    at += code ? code.length : 1;
  }
  return { start, end: start + word.length, text, offsetOf: (position) => offsets[position] ?? word.length };
}

function percentStretches(text: string): Encoded[] {
  const stretches: Encoded[] = [];
  for (let code = text.includes('%') && matchAt(PERCENT_CODE, text, 0); code; ) {
    const [rest, before = ''] = matchAt(PERCENT_WORD, text, code.index) as RegExpExecArray;
    stretches.push(percentStretch(code.index - before.length, before + rest));
    code = matchAt(PERCENT_CODE, text, code.index + rest.length);
  }
  return stretches;
}

/** The stretches of a text that are percent-encoded or base64. */
export const encodedStretches = (text: string): Encoded[] => percentStretches(text).concat(base64Stretches(text));
