import { NAMING_KEY } from '../../util/patterns.ts';
import { type Detector, endOf, matchAt, onMatch, type Range } from '../detector.ts';
import { isPlain } from '../words.ts';
import { type Label, labelOfField } from './label-names.ts';
import { isSecret } from './label-values.ts';
import { NEXT_LINE } from './margins.ts';
import { rangeOfValue, readValue } from './values.ts';

// Values that are named by a description of their field: in a form, a browser's script, or a list of settings.

const MOST_NEIGHBOURS = 5;

/** `key: value` in JSON, YAML or code, and `key=value` in HTML or a report. */
const MEMBER = String.raw`["']?(?<key>[A-Za-z][\w-]{0,30})["']? ?[:=] ?(?<value>(?:"[^\n{}]{0,200}?"|'[^\n{}]{0,200}?')(?![^\s,}>)/])|(?:[^\s"',{}<>]|(?<==)["']|["'](?=\])){1,200})`;
const GAP = `(?:,?${NEXT_LINE}|, ?| )`;
const BEFORE = new RegExp(String.raw`(?<=(?<![^\s,{(])(?<whole>${MEMBER}${GAP}))`, 'y');
const AFTER = new RegExp(`(?<whole>${GAP}${MEMBER})`, 'y');

/** The secret that the neighbours of a member name. The member lies from `start` to `end`. */
export function labelBeside(text: string, start: number, end: number): Label | undefined {
  // A key that comes again belongs to the next entry of a list.
  const seen = ['value'];
  for (const pattern of [BEFORE, AFTER]) {
    let at = pattern === BEFORE ? start : end;
    for (let step = 0; step < MOST_NEIGHBOURS; step++) {
      const member = matchAt(pattern, text, at);
      if (!member) break;
      const { whole = '', key = '', value = '' } = member.groups ?? {};
      if (seen.includes(key.toLowerCase())) break;
      const label = NAMING_KEY.test(key) && labelOfField(value);
      if (label) return label;
      seen.push(key.toLowerCase());
      at += pattern === BEFORE ? -whole.length : whole.length;
    }
  }
  return undefined;
}

/** `link` is what stands between a key at `start` and its value at `at`. */
function entered(
  label: Label | null | undefined,
  text: string,
  start: number,
  at: number,
  link = '=',
): Range | undefined {
  const value = label && readValue(text, at);
  // Plain words may be the option of a menu, such as `change-password`.
  if (!value || (isPlain(value.text) && (label.kind !== 'password' || /^\D*password\D*$/i.test(value.text))))
    return undefined;
  const site = { text, name: label.kind, nameStart: start, label, link, links: { assigned: link }, value };
  return isSecret(site) ? rangeOfValue(label.kind, value, text) : undefined;
}

const VALUE_MEMBER =
  /(?<=(?<![^\s,{(])(?<quote>["']?))(?:value|text)["']?(?<link> ?[:=] ?)(?=(?<value>"[^\n]{1,200}?"(?![^\s,}>)/])|'[^\n]{1,200}?'|[^\s,{}>]{1,200}))/iy;

/** `getByLabel('Password').fill(` and `page.fill('#password', ` */
const TYPING =
  /\.(?:fill|type|pressSequentially|press_sequentially|send_?[kK]eys|setValue)\((?:(?<selector>(["'`])[^\n]{1,100}?\2), ?(?=["'`])|(?=["'`])(?<=\((?<locator>[^()\n]{1,200})\)(?:\.\w{1,10}\(\d?\))?\.\w{4,20}\())/y;

/** A page as a browser tool describes it: `textbox "Password" [ref=e12]: `. */
const TEXTBOX = /textbox "([^"\n]{1,100})"(?:(?: \[[^\]\n]{1,40}\]){0,5}: |(?: [a-z]{1,20}){0,5} value=)/y;

export const formDetectors: Detector[] = [
  onMatch(['value"', "value'", 'value:', 'value=', 'text"', "text'", 'text:', 'text='], VALUE_MEMBER, (match, text) => {
    const { quote = '', link, value = '' } = match.groups ?? {};
    const start = match.index - quote.length;
    return entered(labelBeside(text, start, endOf(match) + value.length), text, start, endOf(match), link);
  }),
  onMatch(['.fill(', '.type(', '.press', '.send_keys', '.sendKeys', '.setValue('], TYPING, (match, text) =>
    entered(labelOfField(match.groups?.selector ?? match.groups?.locator ?? ''), text, match.index, endOf(match)),
  ),
  onMatch(['textbox "'], TEXTBOX, (match, text) =>
    entered(labelOfField(match[1] as string), text, match.index, endOf(match)),
  ),
];
