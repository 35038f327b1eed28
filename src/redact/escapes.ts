import type { Finder, Range } from './detector.ts';

const ESCAPE = new RegExp(
  [
    // A Windows path is passed over: the \n of C:\Users\nancy is no newline.
    String.raw`(?<path>:(?<=\b[A-Za-z]:)\\(?![\\"]|[nrt](?![a-z]{2})|u00)[^\s"']*|(?:\\Users|\\home|\\(?<![^\s"'=→:+]\\)\\[\w.-]{4,253})\\(?![\\"])[^\s"']*)`,
    String.raw`\\u(?<hex>[0-9a-fA-F]{4})`,
    String.raw`(?:\x1b|\\x1b|\\033|\\e)\[[0-9;?]{0,40}[A-Za-z]|\x1b\(B|[\u200b-\u200d\u2060\ufeff]`,
    // UTF-16 that a tool printed has a NUL beside each character.
    String.raw`\0(?:(?=[^\0]\0)|(?<=\0[^\0]\0))`,
    String.raw`\\(?<letter>[nrt"'/\\])`,
    '&(?<entity>quot|amp|lt|gt|#39);',
  ].join('|'),
  'g',
);
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with one
const MAY_ESCAPE = /[\\\0\x1b\u200b-\u200d\u2060\ufeff]|&[qalg#]\w{1,3};/;
const MEANINGS: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  quot: '"',
  amp: '&',
  lt: '<',
  gt: '>',
  '#39': "'",
};
const DEEPEST_NESTING = 6;

function meaningOf({ groups = {} }: RegExpMatchArray): string {
  if (groups.hex) return String.fromCharCode(Number.parseInt(groups.hex, 16));
  const name = groups.letter ?? groups.entity ?? '';
  return MEANINGS[name] ?? name;
}

/** A text with one level of escapes undone. After `marks[i]` characters of it, the original is `shifts[i]` ahead. */
interface Unescaped {
  text: string;
  marks: number[];
  shifts: number[];
}

function unescapeOnce(text: string): Unescaped {
  const view: Unescaped = { text: '', marks: [], shifts: [] };
  let done = 0;
  for (const match of text.matchAll(ESCAPE)) {
    if (match.groups?.path) continue;
    view.text += text.slice(done, match.index) + meaningOf(match);
    done = match.index + match[0].length;
    // A code that leaves nothing behind belongs to neither neighbour: it lies just after a range's end.
    view.marks.push(view.text.length + (meaningOf(match) ? 0 : 0.5));
    view.shifts.push(done - view.text.length);
  }
  view.text += text.slice(done);
  return view;
}

function shiftAt({ marks, shifts }: Unescaped, position: number): number {
  let low = 0;
  for (let high = marks.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((marks[middle] as number) <= position) low = middle + 1;
    else high = middle;
  }
  return shifts[low - 1] ?? 0;
}

/** Finds in a text as it reads once nested JSON escapes, entities, colour codes and UTF-16 are undone. */
export function findUnescaped(text: string, find: Finder, depth = 0): Range[] {
  if (depth === DEEPEST_NESTING || !MAY_ESCAPE.test(text)) return find(text);
  const view = unescapeOnce(text);
  if (view.marks.length === 0) return find(text);
  return findUnescaped(view.text, find, depth + 1).map((range) => ({
    ...range,
    start: range.start + shiftAt(view, range.start + 0.5),
    end: range.end + shiftAt(view, range.end),
  }));
}

/** A text as `findUnescaped` reads it. */
export function unescaped(text: string): string {
  let view = text;
  findUnescaped(text, (innermost) => {
    view = innermost;
    return [];
  });
  return view;
}
