import { type Detector, endOf, matchAt, type Range } from '../detector.ts';
import { LABEL_CUES, type Label, labelOf } from './label-names.ts';
import { isSecret } from './label-values.ts';
import { NEXT_LINE } from './margins.ts';
import { randomAfter } from './nearby.ts';
import { rangeOfValue, readValue } from './values.ts';

/** The rest of a name from its cue, with its start and the word before it. */
const NAME = /(?<=(?<before>[A-Za-z]{1,12} )?(?<head>[\w.-]{0,60}))[\w-]{1,40}(?![\w-])/y;

/** An ordinary word or a sentence's end follows. Telling that first spares most runs the compiling of `LINK`. */
const NO_LINK =
  /$|[./;]|, [a-u]| (?!(?:is|are|was|for|of|to|on|or|has|set|now|reset|will|value|used|given|ist) )[a-z]{1,5}[ .,](?!\/)/y;

/** The ways from a name to its value. */
const LINK = new RegExp(
  [
    // name: DB_PASSWORD, then value: on the next line or in the next attribute
    String.raw`(?<pair>["']?(?:,?(?:${NEXT_LINE}|\s{0,40})["']?(?:Parameter)?[Vv]alue["']? ?[:=] ?|<\/\w{3,4}>(?:${NEXT_LINE}|\s{0,40})<(?:string|value)>|" \{[^{}]{0,200}?default {0,20}= |": ?\{[^{}]{0,200}?"value": ?))`,
    // name: and the value alone on the next line
    String.raw`(?<below>["']?(?::|:? ?=)(?: [|>]-?| \[| ?\\)? ?(?:${NEXT_LINE}){1,2}(?:- )?(?=\S{6,200}(?:\s*$|\r?\n)|\S{200}))`,
    String.raw`(?<assigned>(?: \d(?=:))?["'\x60\]*]{0,3}(?:: ?[A-Za-z&][\w<>[\]]{2,20}(?= = ))?[ \t]{0,40}(?:=>|[:?]=|=(?!=)|:(?!:|\d+\]))(?:\*\*)?[ \t]{0,40}(?:(?<=s\W{1,9})\[)?(?=\S))`,
    String.raw`(?<element>(?: [\w:]{1,20}="[^"<>]{0,80}")?>(?:<!\[CDATA\[)?(?=[^<\s]{1,200}(?:<\/|\]\]>)))`,
    String.raw`(?<listed>["'], ?(?=["'])|\((?=["'])|["')\]]{0,3} (?:===?|\|\||\?\?|or) (?=["']))`,
    String.raw`(?<prose>(?: (?:for|of|to|on) (?:[\w@.'-]{1,40} ){0,3}?[\w@.'-]{1,40})?(?::|(?: (?:is|are|was|to|now|set|been|has|changed|reset|be|will|should|provided|given|used|generated|created|ist|lautet)){1,4}:?) )`,
    String.raw`(?<spaced>[\x60*]{0,2}[ \t]{1,40}(?:[|–—-] {1,40})?)`,
  ].join('|'),
  'y',
);
/** What may come between a name and its secret: `Bearer `, or the user in `admin / `. */
const SCHEME = /["'`]?(?:bearer|basic|token|[\w.@-]{1,40} \/) (?=\S)/iy;
const ANY_SCHEME = /["'`]?[A-Za-z][A-Za-z-]{1,15} (?=\S)/y;

interface Name {
  name: string;
  nameStart: number;
  label: Label;
}

function readName(match: RegExpExecArray): Name | undefined {
  const { before = '', head = '' } = match.groups ?? {};
  const name = head + match[0];
  // "API key" is one name, but in "first token=" the word before says nothing.
  const label = labelOf(/^(?:[Kk]ey|KEY|PAT)$/.test(name) ? before + name : name);
  return label ? { name, nameStart: match.index - head.length, label } : undefined;
}

function linkedSecret(text: string, { name, nameStart, label }: Name): Range | undefined {
  const end = nameStart + name.length;
  const isProse = !name.startsWith('-') && matchAt(NO_LINK, text, end);
  const link = isProse ? null : matchAt(LINK, text, end);
  if (!link || (link.groups?.listed && text[nameStart - 1] === '/')) return undefined;
  const scheme = matchAt(/authorization$/i.test(name) ? ANY_SCHEME : SCHEME, text, endOf(link));
  const value = readValue(text, endOf(scheme ?? link));
  if (!value) return undefined;
  const site = { text, name, nameStart, label, link: link[0], links: link.groups ?? {}, value };
  return isSecret(site) ? rangeOfValue(label.kind, value, text) : undefined;
}

/** Secrets by the name that they stand under, in code, configuration, headers, flags and prose. */
export const labelDetector: Detector = {
  cues: LABEL_CUES,
  find(text, at, found) {
    const match = matchAt(NAME, text, at);
    if (!match) return at;
    const end = endOf(match);
    const name = readName(match);
    if (!name) return end;
    const range = linkedSecret(text, name) ?? (name.label.sure ? randomAfter(name.label.kind, text, end) : undefined);
    if (range) found.push(range);
    return range?.end ?? end;
  },
};
