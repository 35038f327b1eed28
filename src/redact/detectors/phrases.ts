import { type Detector, masking } from '../detector.ts';
import { isPlain } from '../words.ts';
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
    ['passphrase'],
    /passphrase ?[:=] ?((?!.{0,80}\b(?:the|to|of|is|or|an?)\b)[a-z]{2,20}(?: [a-z]{2,20}){2,11})(?=$|["'])/dimy,
  ),
  // A pasted terminal: a command that prints a secret, and the line below it
  masking(
    'token',
    ['echo ', 'printenv ', 'auth token', 'whoami -t', 'print-access-token'],
    /(?:(?:echo "?\$\{?|printenv )\w{0,40}(?:TOKEN|SECRET|PASSWORD|KEY)\}?"?|auth token|whoami -t|print-access-token)\r?\n([^\s"']{8,4000})(?=$|["'])/dmy,
    looksSecret,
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
