import { stripVTControlCharacters } from 'node:util';

/** Control codes other than tab and line feed, and the marks that reverse or hide text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNSAFE = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

/** Text that does nothing in a terminal but show. Colour codes go, and any other control code leaves a space. */
export function printable(text: string): string {
  if (text.search(UNSAFE) < 0) return text;
  return stripVTControlCharacters(text).replaceAll('\r\n', '\n').replace(UNSAFE, ' ');
}

export const oneLine = (text: string): string =>
  printable(text)
    .replace(/\s{2,}|[\t\n]/g, ' ')
    .trim();

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, Math.max(length - 1, 0)).replace(/[\ud800-\udbff ]$/, '')}…`;
}
