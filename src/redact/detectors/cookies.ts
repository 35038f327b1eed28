import { type Detector, masking, onMatch, type Range, rangeOf } from '../detector.ts';
import { isPlain } from '../words.ts';
import { isStandIn } from './values.ts';

const ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|name)$/i;

/** `theme=dark` tells nothing. */
const isPrivate = (value: string): boolean => !isStandIn(value) && (value.length >= 12 || !isPlain(value));

function cookieValues(match: RegExpExecArray, pairs: RegExp): Range[] {
  const jar = match[1] as string;
  const start = match.index + match[0].length - jar.length;
  return [...jar.matchAll(pairs)]
    .filter(([, name = '', value = '']) => !ATTRIBUTE.test(name) && isPrivate(value))
    .map(({ 0: pair, 2: value = '', index }) => rangeOf('cookie', start + index + pair.length - value.length, value));
}

export const cookieDetectors: Detector[] = [
  onMatch(
    ['cookie', '-b '],
    /(?:cookies?["']?(?: ?[:=] ?\[?| )|(?<=\s)-b (?=["']|\S{1,60}=))["']?((?:[\w.%$-]{1,200}=(?:"[^\s";]*"|[^\s;"'`]*)(?:; ?)?){1,100})/iy,
    (match) => cookieValues(match, /(?<=^|[; ])([\w.%$-]+)="?([^\s;"]+)/g),
  ),
  // The session cookies of common servers, wherever they stand
  masking(
    'cookie',
    ['_session=', 'onid=', 'sessid=', '.sid='],
    /(?:_session|(?<=sessi)onid|sessid|\.sid)=(?![0-9a-f]{8}-)([\w%.+/:=-]{16,4000})/diy,
    (value) => !isPlain(value),
  ),
  // Cookies as a dictionary
  onMatch(['cookies'], /cookies["']? ?[:=] ?\{([^{}]{1,4000})/iy, (match) =>
    cookieValues(match, /(?<![\w.-])([\w.-]{1,200})["']?: ?["']([^\s"']{8,4000})/g),
  ),
  // A browser's or Playwright's list of cookies
  masking(
    'cookie',
    ['"value"'],
    /"value": ?"([^"\s]{1,4000})",\s{0,40}"(?:domain|path|httpOnly|expires)":/dy,
    isPrivate,
  ),
  // A line of curl's cookie jar
  masking('cookie', ['\tTRUE\t', '\tFALSE\t'], /\t(?:TRUE|FALSE)\t\d+\t\S{1,200}\t(\S+)/dy, isPrivate),
];
