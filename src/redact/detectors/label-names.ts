import { memoizeByText } from '../../util/memoize.ts';
import { anyOf } from '../../util/patterns.ts';
import { type Kind, list } from '../detector.ts';
import { betweenPlaceholders } from '../placeholders.ts';

/** What a name says of its value. A `sure` name is one such as `DB_PASSWORD`; `auth` or `APP_KEY` only may hold a secret. */
export interface Label {
  kind: Kind;
  sure: boolean;
}

export const LABEL_CUES = list(
  `pass pwd pw secret token key auth cred bearer basic _pat pat= psk salt mnemonic sig session= jwt _pin heslo _seed`,
).concat('pat ', 'pat:', 'sid"');

const PASSWORD =
  /(?:pass(?:word|wd|wort|phrase|code)|(?:^| |db|ssh|admin|user|root|smtp|store|key|require|bind)(?:pass|pwd?)|. pin|\bpsk|heslo)$/;
const SECRET =
  /(?:secret|secret key base|credentials?|creds|mnemonic|master ?auth|(?:otp|mfa|2 fa) seed|(?:recovery|backup) codes?)$/;
const TOKEN = /(?:token|authorization|(?:^| )jwt|. pat)$/;
const SECRET_KEYS = list(`api access secret private signing encryption master licence license activation unseal recovery
  account client app application subscription auth service admin deploy shared hmac session role consumer webhook tls`);
const KEY = new RegExp(`(?:${SECRET_KEYS.join('|')}) ?key$`);
const MAYBE =
  /(?:(?:^| )(?:key|auth|bearer|basic|salt|sig|sid|pat)|signature|session|sessid|secrets|passwords|tokens|keys)$|password|secret|\btoken\b|api ?key/;

/** Words after the one that matters, which leave its meaning alone: `API_KEY_PROD`. */
const TRAILING =
  /(?: (?:\d+|v|value|val|b|base|data|hash|plain|plaintext|raw|str|string|prod|production|stage|staging|dev|test|old|new|confirm|confirmation|psw))+$/;
const NOT_SECRET = anyOf(
  '',
  /(?:page|next|continuation|sync|cancel|cancellation|idempotency|client request|pagination) tokens?$/,
  /(?:eos|bos|pad|unk|stop|max|input|output|total|per) tokens?$/,
  /(?:public|pub|host|ssh|gpg|issue|ticket|jira|task|project|external|parent|epic|message|work) ?keys?$/,
  /(?:cache|idempotency|primary|foreign|partition|sort|row|object|s 3|lookup|dedupe?|map|query|storage|routing) ?keys?$/,
  /(?:first|second|last|single|multi|one|two|render|tests?|by|checks?) pass$|^old ?pwd$/,
  /(?<!secret) id$| (?:ids|name|file|path|dir|url|uri|ref|arn|type|version|sha|checksum|digest)$/,
);

const wordsOf = (name: string): string =>
  (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).join(' ').toLowerCase();

function classify(name: string): Label | null {
  const words = wordsOf(name).replace(TRAILING, '');
  if (NOT_SECRET.test(words)) return null;
  // PASS and PWD on their own are a test's result and the working folder.
  if (PASSWORD.test(words)) return { kind: 'password', sure: !/^(?:pass|pw)$/.test(words) && name !== 'PWD' };
  if (SECRET.test(words)) return { kind: 'secret', sure: true };
  if (TOKEN.test(words)) return { kind: 'token', sure: true };
  if (KEY.test(words)) return { kind: 'key', sure: true };
  return MAYBE.test(words) ? { kind: words.endsWith('key') ? 'key' : 'secret', sure: false } : null;
}

export const labelOf = memoizeByText(classify);

/** The words of a description that say where a field is, and that it is one. */
const AROUND_NAME = /\b(?:field|input|text ?box|text|box|entry|textarea|for|in|on|of|exact)\b/;

/** What a field holds, by a description or a selector of it: `Password field`, `input[name=api_key]`. */
export const labelOfField = memoizeByText((description: string): Label | null => {
  if (!/pass|pw|pin|secret|token|key|pat\b|cred|auth/i.test(description)) return null;
  const names = betweenPlaceholders(description)
    .join(' ')
    .split(/[\](]/)
    .flatMap((part) => wordsOf(part).split(AROUND_NAME));
  return names.map((name) => labelOf(`the ${name}`)).find((label) => label?.sure) ?? null;
});
