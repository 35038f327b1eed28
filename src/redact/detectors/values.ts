import { endOf, type Kind, list, matchAt, type Range, rangeOf } from '../detector.ts';
import { isPlain } from '../words.ts';

/** What follows a label or a flag. */
export interface Value {
  text: string;
  start: number;
  quoted: boolean;
}

/** Enough of a value to judge it. Reading no further until it is accepted keeps the work linear. */
const JUDGED_LENGTH = 200;
const QUOTED = /[bfru]?(["'`])(?![,:}\]] ?["'{]|[,:)}\]]\s)([^\r\n]{0,200}?)(?:\1(?![A-Za-z0-9])|(?=[\r\n])|$)/dy;
const LONG_QUOTED = /[bfru]?["'`]([^\s"'`]{200})/dy;
/** Separators end a bare value only where another field or the text's end follows: passwords hold them too. */
const BARE = /(?:[^\s"'`<&;,]|<(?!\/)|(?<=\w)'(?=\w)|[&;,](?![\w. -]{1,30}=|[\s&"']|$)){1,200}/y;
const REST = /[^\s"'`<&;,]*/y;

function withoutPunctuation(text: string): string {
  // The dots of `sk-ant-...` show that it is a stand-in.
  if (/[_-]\.{3}$/.test(text)) return text;
  let end = text.length;
  const closes = (opener: string, closer: string): boolean => text[end - 1] === closer && !text.includes(opener);
  while (
    end > 0 &&
    ('.,:\\'.includes(text.charAt(end - 1)) || closes('(', ')') || closes('[', ']') || closes('{', '}'))
  )
    end--;
  return text.slice(0, end);
}

export function readValue(text: string, at: number): Value | undefined {
  const quoted = matchAt(QUOTED, text, at) ?? matchAt(LONG_QUOTED, text, at);
  const start = quoted?.indices?.at(-1)?.[0] ?? at;
  const bare = quoted ? '' : (matchAt(BARE, text, at)?.[0] ?? '');
  const value = quoted?.at(-1) ?? (bare.length < JUDGED_LENGTH ? withoutPunctuation(bare) : bare);
  return value ? { text: value, start, quoted: quoted !== null } : undefined;
}

/** The range of a value that was accepted, read to its end. */
export function rangeOfValue(kind: Kind, { text: value, start }: Value, text: string): Range {
  const rest = value.length >= JUDGED_LENGTH && matchAt(REST, text, start + value.length);
  return rangeOf(kind, start, rest ? text.slice(start, endOf(rest)) : value);
}

const KEYWORDS = new Set(
  list(`true false yes no on off null nil none undefined empty unset set not string str text number int bool boolean any
  unknown object bytes optional required missing invalid expired redacted hidden masked value password passwd pass secret
  token key bearer basic include omit same-origin read write inherit await new this self function async typeof default
  todo tbd placeholder example n/a`),
);
const STAND_IN =
  /^(?:\$\(|\$env:|%\w+%$|\{\{|\(\?|\[\^|op:\/\/|arn:)|\$\{|\*{3}|x{5}|•{3}|redacted|^\W*$|[_-]x{3,4}$|^[\w-]{0,14}(?:\.{3}|…)$/i;
const VARIABLE_OR_COLOUR = /^(?:\$[A-Z_\d]+|#[0-9a-fA-F]{6})$/;
/** A generated password may begin like any of these, so they count only when made of words. */
const PLAIN_STAND_IN = /^(?:[/<[]|\$\w+$|%[sdvq(]|[#%]?\{|[Yy]our[-_ ]|[\w-]{1,60}[-_]here$|[A-Z]+(?:_[A-Z0-9]+)+$)/;
const TYPE_OR_VERSION =
  /^(?:U?[Ii]nt\d+Array|Base64[A-Z][a-z]+|[~^<>=v]{0,2}\d{1,4}\.\d{1,4}\.[\dx]{1,4}(?:-[a-z\d.]{1,20})?)$/;
const PATH_OR_URL =
  /^(?:[.~]{1,2}\/|\/(?:tmp|etc|var|run|usr|opt|home|Users|root|dev|mnt|app)\/|[A-Za-z]:\\|[a-z]{2,12}:\/\/)/;

/** Whether a value only says where the secret is, or that there is one: `$TOKEN`, `<password>`, `****`, a path. */
export function isStandIn(value: string): boolean {
  return (
    KEYWORDS.has(value.toLowerCase()) ||
    [STAND_IN, VARIABLE_OR_COLOUR, TYPE_OR_VERSION, PATH_OR_URL].some((pattern) => pattern.test(value)) ||
    (PLAIN_STAND_IN.test(value) && isPlain(value))
  );
}

/** The range of a value whose place alone shows it to be secret, as after `sshpass -p`. */
export function secretAt(kind: Kind, text: string, at: number): Range | undefined {
  const value = readValue(text, at);
  return value && !isStandIn(value.text) ? rangeOfValue(kind, value, text) : undefined;
}
