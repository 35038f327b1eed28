import { type Detector, endOf, matchAt, type Range } from '../detector.ts';
import { isPlain } from '../words.ts';
import { LABEL_CUES, type Label, labelOf } from './label-names.ts';
import { isStandIn, rangeOfValue, readValue, type Value } from './values.ts';

/** The rest of a name from its cue, with its start and the word before it. */
const NAME = /(?<=(?<before>[A-Za-z]{1,12} )?(?<head>[\w.-]{0,60}))[\w-]{1,40}(?![\w-])/y;

/** The ways from a name to its value. */
const LINK = new RegExp(
  [
    // name: DB_PASSWORD, then value: on the next line or in the next attribute
    String.raw`(?<pair>["']?(?:,?\s{0,40}(?:\d{1,6}[\t→] {0,40})?["']?(?:Parameter)?[Vv]alue["']? ?[:=] ?|<\/\w{3,4}>\s{0,40}<(?:string|value)>|" \{[^{}]{0,200}?default {0,20}= ))`,
    // name: and the value alone on the next line
    String.raw`(?<below>["']?(?::|:? ?=)(?: [|>]-?| \[| ?\\)? ?\r?\n(?:\s{0,8}\d{1,6}[\t→])?[ \t]{0,40}(?:- )?(?=\S{6,200}(?:\s*$|\r?\n)|\S{200}))`,
    String.raw`(?<assigned>(?: \d(?=:))?["'\x60\]*]{0,3}(?:: ?[A-Za-z&][\w<>[\]]{2,20}(?= = ))?[ \t]{0,40}(?:=>|[:?]=|=(?!=)|:(?!:|\d+\]))(?:\*\*)?[ \t]{0,40}\[?(?=\S))`,
    String.raw`(?<element>(?: [\w:]{1,20}="[^"<>]{0,80}")?>(?:<!\[CDATA\[)?(?=[^<\s]{1,200}(?:<\/|\]\]>)))`,
    String.raw`(?<listed>["'], ?(?=["'])|\((?=["'])| ===? (?=["']))`,
    String.raw`(?<prose>(?: (?:for|of|to|on) (?:[\w@.'-]{1,40} ){0,3}?[\w@.'-]{1,40})?(?::|(?: (?:is|was|to|now|set|been|has|changed|reset|be|will|should)){1,4}:?) )`,
    String.raw`(?<spaced>[\x60*]{0,2}[ \t]{1,40}(?:[|–—-] {1,40})?)`,
  ].join('|'),
  'y',
);
const SCHEME =
  /["'`]?(?:bearer|basic|token|bot|apikey|api-key|negotiate|ntlm|ssws|splunk|oauth|key|[\w.@-]{1,40} \/) (?=\S)/iy;
const CODE = /^[!&*@(]{0,2}[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:[([<]|$)/;
/** A word with a number or a mark on it, as people make passwords. */
const MADE_UP = /^[A-Za-z]{3,}[-_@#]?(?:\d+[!#$]?|[#$])$|^\d{4,}$/;
const SENTENCE = /\S \S/;
const LINE_START = /(?<=(?:^|\n)[ \t\d→>+#-]{0,40}(?:export )?)/y;
const LINE_END = /[ \t]{0,40}(?:[\r\n#]|$|["'][,}])/y;
const UUID = /^[0-9a-f]{8}-/;
const HASH_OR_ID = /^(?:[0-9a-f-]+|[a-z]{2,8}_[A-Za-z0-9_]+)$/i;

interface Site {
  text: string;
  name: string;
  nameStart: number;
  label: Label;
  link: string;
  links: Record<string, string | undefined>;
  value: Value;
}

/** A call, an index or a chain of properties. A generated password may hold brackets too, but has no plain start. */
function isCode({ text, quoted }: Value): boolean {
  const code = quoted ? undefined : CODE.exec(text)?.[0];
  if (code === undefined) return !quoted && /^[([{]/.test(text) && isPlain(text);
  if (!/[.([<:>]/.test(code)) return false;
  return isPlain(text) || (isPlain(code.replace(/\d+/g, '')) && /\w{3}[.:]|\w{4}[([<]/.test(code));
}

/** With a name that is sure, even a plain word is a secret, if it stands as a setting does and not as code or prose. */
function isPlainSecret({ text, name, nameStart, label, link, links, value }: Site): boolean {
  const isFlag = name.startsWith('--') && !value.text.startsWith('-');
  const isPassword = label.kind === 'password';
  if (value.text.length < (isPassword ? 3 : 6)) return false;
  if (SENTENCE.test(value.text)) return isPassword && !links.spaced && !/^[A-Z]|pass|[.:?]$/.test(value.text);
  if (links.pair || links.element) return true;
  if (isPassword && !links.spaced && MADE_UP.test(value.text)) return true;
  if (links.prose) return isPassword && value.quoted;
  if (links.spaced || links.listed)
    return (
      isFlag && (value.quoted || !/^(?:flag|option|argument|and|or|to|is|for|with|if|in|the|[A-Z]+)$/.test(value.text))
    );
  if (!links.assigned) return false;
  if (value.quoted || isFlag) return true;
  if (link === '=' && !/[a-z]/.test(name)) return true;
  // `password=db_password` passes a variable on, and `token: Token` declares a type.
  if (
    /^[A-Za-z_]+$/.test(value.text) &&
    /_|[A-Z]|(?:pass|pwd|token|key|secret|cred)/.test(value.text) &&
    !/^[a-z]{10,}$/.test(value.text)
  )
    return false;
  if (link === '=' && /[?&;]/.test(text.charAt(nameStart - 1))) return true;
  if (link === '=' && isPassword && !/[,)]/.test(text.charAt(value.start + value.text.length))) return true;
  return (
    matchAt(LINE_START, text, nameStart) !== null && matchAt(LINE_END, text, value.start + value.text.length) !== null
  );
}

function isSecret(site: Site): boolean {
  const { name, label, links, value } = site;
  if (isStandIn(value.text) || isCode(value)) return false;
  if (SENTENCE.test(value.text) || isPlain(value.text)) return label.sure && isPlainSecret(site);
  const loose = links.spaced || links.prose || links.listed || links.below;
  if (loose && /^-|=[^=]|:$/.test(value.text) && !/^[\w-]{20,}$/.test(value.text)) return false;
  if (label.sure) return !loose || value.text.length >= (label.kind === 'password' ? 6 : 12) || name.startsWith('--');
  if (/^bearer$/i.test(name)) return value.text.length >= 8;
  if (label.kind === 'password')
    return !links.spaced && /^[^/.]+$/.test(value.text) && !/^Test|^test_/.test(value.text);
  if (value.text.length < 16 || /[:,]|\.[a-z]{2,5}$/.test(value.text)) return false;
  const inQuery = /[?&]/.test(site.text.charAt(site.nameStart - 1));
  if (/session$|signature$/i.test(name))
    return (inQuery || /^[A-Z_]+=$/.test(name + site.link)) && !UUID.test(value.text);
  // After a bare `key`, hex is a hash or an id.
  const isSetting = !loose && (inQuery || /^[A-Z_]+$|auth$/.test(name) || /\w(?:[_.-]key|Key|[_-]id|salt)$/.test(name));
  return isSetting || (!HASH_OR_ID.test(value.text) && /[A-Za-z0-9+/]{16}/.test(value.text));
}

function secretAfterName(text: string, match: RegExpExecArray, link: RegExpExecArray): Range | undefined {
  const { before = '', head = '' } = match.groups ?? {};
  const name = head + match[0];
  // "API key" is one name, but in "first token=" the word before says nothing.
  const label = labelOf(/^key$/i.test(name) ? before + name : name);
  if (!label) return undefined;
  const scheme = matchAt(SCHEME, text, endOf(link));
  const value = readValue(text, endOf(scheme ?? link));
  if (!value) return undefined;
  const site = {
    text,
    name,
    nameStart: match.index - head.length,
    label,
    link: link[0],
    links: link.groups ?? {},
    value,
  };
  return isSecret(site) ? rangeOfValue(label.kind, value, text) : undefined;
}

/** Secrets by the name that they stand under, in code, configuration, headers, flags and prose. */
export const labelDetector: Detector = {
  cues: LABEL_CUES,
  find(text, at, found) {
    const name = matchAt(NAME, text, at);
    if (!name) return at;
    const link = matchAt(LINK, text, endOf(name));
    const range = link && secretAfterName(text, name, link);
    if (range) found.push(range);
    return range?.end ?? endOf(name);
  },
};
