import { matchAt } from '../detector.ts';
import { isPlain } from '../words.ts';
import type { Label } from './label-names.ts';
import { isStandIn, type Value } from './values.ts';

/** A value that stands after the name of a secret. */
interface Site {
  text: string;
  name: string;
  nameStart: number;
  label: Label;
  /** The text between name and value, and the same by its sort: `assigned`, `prose` and so on. */
  link: string;
  links: Record<string, string | undefined>;
  value: Value;
}

const CODE = /^[!&*@(]{0,2}[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:[([<]|$)/;
const CODE_START = /^\W{0,2}(?:[a-z_][a-z_\d]{2,60}|[A-Z][a-z\d]{3,60})(?:[A-Z][a-z\d]{2,60}){0,9}[.:([<]/;
const CALL = /^[A-Za-z_.]{6,80}\((?:[a-z_]{4,80})?$/;

/** A call, an index or a chain of properties. A generated password may hold brackets too, but starts with no word. */
function isCode({ text, quoted }: Value): boolean {
  if (quoted) return false;
  const code = CODE.exec(text)?.[0];
  if (code === undefined) return /^[([{]/.test(text) && isPlain(text);
  if (!/[.([<:>]/.test(code)) return false;
  return isPlain(text) || CALL.test(text) || (CODE_START.test(code) && isPlain(code.replace(/\d+/g, '')));
}

const SENTENCE = /\S \S/;
const MESSAGE = /pass|\b(?:is|the|an?|to|of|your|must|be|not|no|enter|required|invalid)\b|[.:?]$/i;
/** A word with a number or a mark on it, as people make passwords. */
const MADE_UP = /^[A-Za-z]{3,60}[-_@#]?(?:\d+[!#$]?|[#$])$|^\d{4}\d*$/;
/** Three words or more with dashes between, none of which speaks of passwords. */
const PASSPHRASE = /^(?!.*(?:pass|secret|token|cred|reset|not-))[a-z]{3,20}(?:-[a-z]{3,20}){2,11}$/i;
const AFTER_FLAG_IN_PROSE = /^(?:flags?|options?|arguments?|and|or|to|is|for|with|if|in|the|[A-Z]+)$/;
const LINE_START = /(?<=(?:^|[\n=])[ \t\d→>+#-]{0,40}(?:export )?)/y;
const LINE_END = /[ \t]{0,40}(?:[\r\n#]|$|["'][,}])/y;

const isEnvironment = ({ name, link }: Site): boolean => link === '=' && !/[a-z]/.test(name);

/** `password=db_password` passes a variable on, and `token: Token` declares a type. */
function isIdentifier({ name, label, link, value: { text } }: Site): boolean {
  if (link.includes(' =') && (label.kind !== 'password' || /^(?:self|this)\./.test(name))) return true;
  if (!/^[A-Za-z_]+$/.test(text)) return false;
  if (/^[a-z]{10,200}$/.test(text)) return name.toLowerCase().endsWith(text);
  if (/_|pass|pwd|token|key|secret|cred/i.test(text) || /^[a-z]+[A-Z]|(?:Str|String|Type|Field|Input)$/.test(text))
    return true;
  return label.kind !== 'password' && /[A-Z]/.test(text);
}

/** Whether a bare word stands as a setting does: in the environment, a query or on a line of its own. */
function isSetWord(site: Site): boolean {
  const { text, nameStart, label, link, value } = site;
  const end = value.start + value.text.length;
  if (isEnvironment(site)) return true;
  if (isIdentifier(site)) return false;
  if (link === '=' && /[?&;]/.test(text.charAt(nameStart - 1))) return true;
  if (link === '=' && label.kind === 'password' && !/[,)]/.test(text.charAt(end))) return true;
  return matchAt(LINE_START, text, nameStart) !== null && matchAt(LINE_END, text, end) !== null;
}

/** Under a name that is sure, even plain words are a secret, unless they read as code or prose. */
function isPlainSecret(site: Site): boolean {
  const { name, label, links, value } = site;
  const isFlag = name.startsWith('--') && !value.text.startsWith('-');
  const isPassword = label.kind === 'password';
  if (value.text.length < (isPassword ? 3 : 6)) return false;
  if (SENTENCE.test(value.text)) return isPassword && !links.spaced && !MESSAGE.test(value.text);
  // The options of a menu have labels and values too, such as `API token` and `api_token`.
  if (links.pair) return !/^["']/.test(site.link) || site.text[site.nameStart - 1] !== ' ';
  if (links.element) return true;
  if (isPassword && !links.spaced && MADE_UP.test(value.text)) return true;
  if (isPassword && PASSPHRASE.test(value.text)) return true;
  if (links.prose) return isPassword && value.quoted;
  if (links.spaced || links.listed) return isFlag && (value.quoted || !AFTER_FLAG_IN_PROSE.test(value.text));
  return Boolean(links.assigned) && (value.quoted || isFlag || isSetWord(site));
}

const UUID = /^[0-9a-f]{8}-/;
const HASH_OR_ID = /^(?:[0-9a-f-]+|[a-z]{2,8}_[A-Za-z0-9_]+)$/i;

/** Under a name such as `key` or `auth`, a value must look like a secret by itself. */
function isLikelySecret({ text, name, nameStart, label, link, value }: Site, loose: boolean): boolean {
  if (/^bearer$/i.test(name)) return value.text.length >= 8;
  if (label.kind === 'password')
    return (
      value.text.length >= (loose ? 10 : 6) &&
      !/[/._]|^Test|^[a-z]+ID$/.test(value.text) &&
      (!loose || /\d/.test(value.text))
    );
  if (value.text.length < 16 || /[:,]|\.[a-z]{2,5}$/.test(value.text)) return false;
  const inQuery = /[?&]/.test(text.charAt(nameStart - 1));
  if (/session$|signature$/i.test(name))
    return (inQuery || /^(?:[A-Z_]+|X-\w+-Signature)=$/.test(name + link)) && !UUID.test(value.text);
  // After a bare `key`, hex is a hash or an id.
  const isSetting = inQuery || /^[A-Z_]+$|auth$|\w(?:[_.-]key|Key|salt)$/.test(name);
  return (
    (isSetting && !loose) ||
    /secret.id$/i.test(name) ||
    (!HASH_OR_ID.test(value.text) && /[A-Za-z0-9+/]{16}/.test(value.text.replace(/\b[0-9a-f]{32,64}\b/g, '')))
  );
}

/** What kubectl calls a Secret: `secret "default-token-x7k2p" deleted`. */
const RESOURCE_NAME = /^[a-z]{2,20}(?:-[a-z\d]{1,12}){1,8}$/;

export function isSecret(site: Site): boolean {
  const { name, label, links, value } = site;
  if (isStandIn(value.text) || (isCode(value) && (!isEnvironment(site) || isPlain(value.text)))) return false;
  if (SENTENCE.test(value.text) || isPlain(value.text)) return label.sure && isPlainSecret(site);
  // Words may follow each other by chance, so a loose link asks more of the value.
  const loose = Boolean(links.spaced || links.prose || links.listed || links.below);
  if (loose && /^-|=[^=]/.test(value.text) && !/^[\w-]{20,200}$/.test(value.text)) return false;
  if (loose && name === 'secret' && RESOURCE_NAME.test(value.text)) return false;
  if (!label.sure) return isLikelySecret(site, loose);
  return !loose || /^--|^[A-Z]+_[A-Z_]+$/.test(name) || value.text.length >= (label.kind === 'password' ? 6 : 12);
}
