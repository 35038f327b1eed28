import { type Detector, masking } from '../detector.ts';
import { isPlain } from '../words.ts';
import { NEXT_LINE } from './margins.ts';
import { isStandIn } from './values.ts';

const looksSecret = (value: string): boolean => !isPlain(value) && !isStandIn(value);

/** Secrets whose name comes after them, far before them, or is too common a word to be a label. */
export const phraseDetectors: Detector[] = [
  // use X as the password
  masking(
    'secret',
    [' as '],
    /(?= as (?:the|your|my|a) (?:\w{1,12} )?(?:password|token|secret|key)\b)(?<=\s["'`]?([^\s"'`]{8,200})["'`]?)/diy,
    looksSecret,
  ),
  // log in with admin / X
  masking(
    'password',
    ['in with ', 'in as ', 'login'],
    /(?:in (?:with|as)|login:?) [\w.@-]{1,40} \/ (\S{5,100}[^\s.,])/diy,
    looksSecret,
  ),
  masking(
    'password',
    ['phrase', 'mnemonic'],
    /(?:(?<=pass|seed.?|recovery.?)phrase|mnemonic)["']? ?[:=] ?["']?((?!.{0,80}\b(?:the|to|of|is|or|an?)\b)[a-z]{2,20}(?: [a-z]{2,20}){2,23})(?=$|["'])/dimy,
  ),
  // A sentence that announces a password, which then ends the line or has its own
  masking(
    'password',
    ['password '],
    new RegExp(
      String.raw`password(?: [\w@.'-]{1,40}){1,8}(?<!id|commit|hash|request|file|user|error):(?: |(?:${NEXT_LINE}){1,2})([^\s"'/]{8,100})(?=$|["'])`,
      'dimy',
    ),
    (value) => looksSecret(value) && !/^[\da-f]{8}-|\w\.[a-z]{2}|[a-z]{3}[_(]/.test(value),
  ),
  // A pasted terminal: a command that prints a secret, and the line below it
  masking(
    'token',
    ['echo ', 'printenv ', 'auth token', 'whoami -t', 'print-access-token'],
    /(?:(?:echo "?\$\{?|printenv )\w{0,40}(?:TOKEN|SECRET|PASSWORD|KEY)\}?"?|auth token|whoami -t|print-access-token)\r?\n([^\s"']{8,4000})(?=$|["'])/dmy,
    looksSecret,
  ),
  // A link that signs its holder in
  masking(
    'token',
    ['/reset', '/invit', '/verify', '/confirm', '/magic'],
    /\/[a-z_-]{5,20}\/([\w-]{24,400})(?![\w/-]|\.\w)/dy,
    looksSecret,
  ),
  masking(
    'secret',
    ['recovery code', 'backup code'],
    /\w+ codes?(?::| is) (?=[\w-]{0,60}\d)([\w-]{8,60})/diy,
    (code) => !isStandIn(code),
  ),
  // An OAuth redirect
  masking('token', ['code='], /(?<=[?&])code=([\w%./~=-]{16,4000})/dy, looksSecret),
  // The proof in a signed or a Digest Authorization header
  masking('secret', ['Signature=', 'response="'], /(?<=, ?)(?:Signature=|response=")([0-9a-f]{32,128})/dy),
  // A whole cookie, and the one that an OAuth proxy sets
  masking(
    'cookie',
    ['cookie', 'proxy='],
    /(?:cookie["']?[:=] ?["']?|(?<=_oauth2?_)proxy=)([\w+/.%|-]{16,4000}={0,2})(?![\w+/.%|=-])/diy,
    looksSecret,
  ),
];
