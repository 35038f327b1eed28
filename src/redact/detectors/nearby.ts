import { type Detector, endOf, type Kind, masking, matchAt, onMatch, type Range } from '../detector.ts';
import { isRandom } from '../words.ts';
import { NEXT_LINE } from './margins.ts';
import { secretAt } from './values.ts';

// A value that is plainly random needs no exact syntax: a hint close to it is enough.

/** The start of a word with a capital or a digit inside, that is no id with a prefix such as `req_`. */
const CANDIDATE = String.raw`(?<![^\s"'\x60>:=])(?![a-z]{2,8}_|sha\d)(?!h1:)(?=[\w!#%*+@^-]{1,12}[A-Z\d])(?=[^\s"'\x60<>(]{10})`;
/** On the same line or alone below it, and not past a placeholder, so that a second redaction finds no more. */
const NEARBY = new RegExp(
  String.raw`(?:[^\n{};:]|:(?!\d+\])){0,50}?(?:${CANDIDATE}|(?:${NEXT_LINE}(?:\x60{3})?){1,3}${CANDIDATE}(?=\S{10,200}(?:\s*$|\r?\n)))`,
  'y',
);
/** What is random, and says so by the word before it. */
const OTHER_THING =
  /(?:\b(?:id|request|trace|session|job|run|user|pod|cursor)|[a-z]Id|_id|hash|sha\d*|fingerprint|digest|nonce|etag|kid|\bh1)\W{1,6}$/i;

function randomAt(kind: Kind, text: string, at: number): Range | undefined {
  const range = secretAt(kind, text, at);
  return range && isRandom(range.value) ? range : undefined;
}

/** The random value that soon follows the name of a secret, which ends at `from`. */
export function randomAfter(kind: Kind, text: string, from: number): Range | undefined {
  const gap = matchAt(NEARBY, text, from);
  return gap && !OTHER_THING.test(gap[0]) ? randomAt(kind, text, endOf(gap)) : undefined;
}

const after = (kind: Kind, cues: string[], lead: RegExp): Detector =>
  onMatch(cues, lead, (match, text) => randomAt(kind, text, endOf(match)));

export const nearbyDetectors: Detector[] = [
  // The short flags by which programs take a password or a key
  after(
    'password',
    [' -p ', ' -w ', ' -k ', ' /p'],
    / (?:-[pPwk] |\/p[ :])(?=\S{10})(?<!(?:grep|rg|pytest) [^\n|;]{0,80})/y,
  ),
  after('password', [' login ', ' auth '], / (?:login|auth) (?:[a-z]{1,20} )?(?=\S{10})/y),
  // X is the API key
  masking(
    'secret',
    [' is the ', ' is my '],
    /(?= is \w+ (?:\w{1,12} )?(?:password|token|secret|key)\b)(?<=(?<![^\s"'`])([^\s"'`]{10,200})["'`]?)/diy,
    isRandom,
  ),
  // getConnection(url, "user", "password")
  after('password', ['connect'], /connect(?:ion)?\([^\n()]{1,200}["'], ?(?=["'][^\s"']{10,100}["']\))/iy),
  // A secret on its way to base64 or to its file
  after(
    'secret',
    ['echo ', 'printf '],
    /\w+ (?:-n )?["']?(?:[\w.@-]{1,40}:)?(?=\S{10,200} ?(?:\| ?base64(?! -+d)|>{1,2} ?\S{0,80}(?:token|secret|pass|key)))/iy,
  ),
  after('password', ['btoa(', 'Buffer.from(', 'b64encode('], /[\w.]+\(b?["'][\w.@-]{1,40}:/y),
];
