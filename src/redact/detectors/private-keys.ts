import { type Detector, endOf, masking, matchAt, onMatch, type Range, rangeOf } from '../detector.ts';
import { isPlain } from '../words.ts';

/** What may stand between the lines of a key: line numbers, diff marks, quotes, comment marks, a file name, headers. */
const BETWEEN =
  /(?:[\s"'`,>#|*→\\]|[+-](?![\w+/]{16})(?!----)|-(?=[\w+/])|\d{1,6}(?=[\s→:|-])[:-]?|[\w./-]{1,80}\.\w{1,5}[:-]|(?:Proc-Type|DEK-Info|Version|Comment):.{0,100}){0,200}/y;
const KEY_LINE = /[A-Za-z0-9+/]+={0,2}/y;
const END_MARKER = /[\s"'`,+\d→]{0,40}(?:=\S{4}\s{0,4})?-{4,5} ?END/y;
const SHORTEST_LINE = 8;

/** The lines of a key from `start`, up to its end marker or to wherever it was cut. */
function linesFrom(text: string, start: number): Range[] {
  const lines: Range[] = [];
  for (let at = start; ; ) {
    const line = matchAt(KEY_LINE, text, endOf(matchAt(BETWEEN, text, at) as RegExpExecArray));
    if (!line) return lines;
    at = endOf(line);
    const isLast = lines.length > 0 && (!isPlain(line[0]) || matchAt(END_MARKER, text, at) !== null);
    if (!isLast && (line[0].length < SHORTEST_LINE || isPlain(line[0]))) return lines;
    lines.push(rangeOf('private-key', line.index, line[0]));
  }
}

/** The lines above an end marker, for a key whose beginning was cut, as by `tail`. */
function linesBefore(text: string, marker: number): Range[] {
  const start = Math.max(0, marker - 4000, text.lastIndexOf('PRIVATE KEY', marker));
  const lines: Range[] = [];
  let next = marker - start;
  const above = text.slice(start, marker);
  for (const line of [...above.matchAll(/[A-Za-z0-9+/]{8,4000}={0,2}/g)].reverse()) {
    if (!/^[^A-Za-z]{0,24}$/.test(above.slice(endOf(line), next)) || isPlain(line[0])) break;
    lines.push(rangeOf('private-key', start + line.index, line[0]));
    next = line.index;
  }
  return lines;
}

export const privateKeyDetectors: Detector[] = [
  onMatch(['PRIVATE KEY'], /(?<=(BEGIN|END) [A-Z0-9 ]{0,30})PRIVATE KEY(?: BLOCK)? ?-{0,5}/y, (match, text) =>
    match[1] === 'BEGIN' ? linesFrom(text, endOf(match)) : linesBefore(text, text.lastIndexOf('END', match.index)),
  ),
  onMatch(['Private-Lines:'], /Private-Lines: \d+/y, (match, text) => linesFrom(text, endOf(match))),
  onMatch(['Static key V1'], /Static key V1(?<=BEGIN OpenVPN Static key V1)-{5}/y, (match, text) =>
    linesFrom(text, endOf(match)),
  ),
  // With no marker at all: how PKCS #1, PKCS #8, SEC 1 and OpenSSH keys begin. Certificates begin otherwise.
  onMatch(
    ['MII', 'MIGHAgEA', 'MHcCAQEE', 'MC4CAQAw', 'b3BlbnNzaC1rZXktdjE'],
    /\b(?=MII[A-Za-z0-9+/]{2}[AQgw]IBA[AD]|MIGHAgEA|MHcCAQEE|MC4CAQAw|b3BlbnNzaC1rZXktdjE)/y,
    (match, text) => linesFrom(text, match.index),
  ),
  // The private members of a JSON Web Key
  masking(
    'private-key',
    ['"d":', '"p":', '"q":', '"k":', '"dp":', '"dq":', '"qi":'],
    /"\w+": ?"([\w-]{42,4000})/dy,
    (value) => /[G-Z]/.test(value) && !isPlain(value),
  ),
];
