import { shorten } from '../util/printable.ts';

/** East Asian characters and emoji, which take two columns of a terminal. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\u2705\u274c\u2b50]/g;

/** A character outside the basic plane is two code units, and mostly two columns as well. */
export const columnsOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

/** One line, shortened to a number of columns. */
export function fit(text: string, columns: number): string {
  if (columnsOf(text) <= columns) return text;
  let length = Math.min(columns, text.length - 1);
  while (length > 1 && columnsOf(shorten(text, length)) > columns) length--;
  return shorten(text, length);
}
