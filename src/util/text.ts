/** A copy that does not keep the long string it was cut from alive, as a slice would. */
export const detach = (text: string): string => ` ${text}`.slice(1);

const KEPT_LENGTH = 300;

/** No secret goes on past white space, the end of a JSON value, or a character of a script that has no spaces. */
const BREAK = /[\s\u3000-\u9fff]|",/y;
/** A short value whose end was cut off: in quotes, in brackets, or after a label. */
const OPEN_VALUE = /(?<=^|[\s=:(])(?:"[^"]{0,80}|'[^']{0,80}|\[[^\]]{0,80})$|(?<=: )[\w -]{1,60}$/;

/** A word under a key that says nothing of it, in a record whose rest may name it a password. */
const UNNAMED_VALUE = /(?<=["\s](?:text|value)"?(?:=|: ?(?=")))"?[^\s"]{1,80}(?:"?|",[^{}\n]*| \w+=[^{}\n]*)$/;

function lastBreak(text: string): number {
  for (let at = text.length - 1; at > 0; at--) {
    BREAK.lastIndex = at;
    if (BREAK.test(text)) return text[at] === '"' ? at + 1 : at;
  }
  return 0;
}

/**
 * The start of a text, to keep as evidence. Redaction comes later and must see a secret whole, so no word and no short
 * value is ever cut in two. Reports shorten it further after masking.
 */
export function clip(text: string, length: number = KEPT_LENGTH): string {
  if (text.length <= length) return detach(text);
  const end = lastBreak(text.slice(0, length + 1));
  const head = text.slice(0, end).trimEnd();
  if (text.slice(head.length, end + 1).includes('\n')) return detach(`${head}\n…`);
  const open = (UNNAMED_VALUE.exec(head.slice(-200)) ?? OPEN_VALUE.exec(head.slice(-82)))?.[0].length ?? 0;
  return detach(`${head.slice(0, head.length - open).trimEnd()} …`.trimStart());
}

/** The end of a text, from the start of a line if it holds one, and never from the middle of a word. */
export function tailOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = text.slice(-length - 1).trimEnd();
  const start = tail.includes('\n') ? tail.indexOf('\n') : tail.indexOf(' ');
  return start < 0 ? '' : tail.slice(start + 1);
}

/** The line of `text` that holds the position `at`. */
export function lineAt(text: string, at: number): string {
  const end = text.indexOf('\n', at);
  return text.slice(at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1, end < 0 ? undefined : end).trim();
}

/** A 53-bit hash, to compare texts without keeping them. `seed` mixes in a number. Not for security. */
export function digest(text: string, seed = 0): number {
  let high = 0x811c9dc5 ^ (seed / 2 ** 32);
  let low = 0x9e3779b9 ^ seed;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul((low << 5) ^ (low >>> 27) ^ code, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The last part of a path, or of `a.zip!member`. */
export const fileName = (source: string): string => source.split(/[/\\!]/).at(-1) ?? source;
