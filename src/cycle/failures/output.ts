import { stripVTControlCharacters } from 'node:util';
import { clip, lineAt, tailOf } from '../../util/text.ts';
import type { Plan } from '../calls/plan.ts';
import type { Segment } from '../calls/shell.ts';

/** A failed result: the part of its output that was read, and where in it the failure shows. */
export interface Trouble {
  output: string;
  at: number;
  hidden: boolean;
}

export const HEAD = 1500;
const TAIL = 3500;

/** Programs say what went wrong first or last, so the middle of a long output is not read. */
export function edgesOf(text: string): string {
  const edges = text.length <= HEAD + TAIL ? text : `${clip(text, HEAD)}\n${tailOf(text, TAIL)}`;
  const plain = edges.includes('\u001b') ? stripVTControlCharacters(edges) : edges;
  return plain.includes('\r') ? plain.replace(/\r\n?/g, '\n') : plain;
}

/** Where the first of these signs that shows at all stands, or -1. */
export const firstOf = (output: string, ...signs: (RegExp | false)[]): number =>
  signs.reduce((found, sign) => (found >= 0 || !sign ? found : output.search(sign)), -1);

/** For these, exit code 1 is an answer. */
export function isQuestion({ program, args }: Segment): boolean {
  if (/^(?:[ef]?grep|rg|ag|diff|cmp|test|\[\[?|which|command|type|pgrep|lsof)$/.test(program)) return true;
  if (program !== 'git') return false;
  const quietly = args.includes('--quiet') || args.includes('-q');
  const asks = quietly ? /^(?:grep|diff|show-ref|rev-parse)$/ : /^(?:grep|check-ignore|--get)$/;
  return args.some((arg) => asks.test(arg) || /^--(?:exit-code|no-index|is-ancestor)$/.test(arg));
}

/** Whether the output opens with a complaint of one of the command's own programs, or of the shell. */
export function opensWithComplaint(output: string, { segments }: Plan): boolean {
  if (/^\w+: (?:warning|\S+: (?:Is a dir|binary))/i.test(output)) return false;
  const missing = /^[^\n]{0,60}?(?:command not found: (\S+)|: (\S{1,80}): (?:command )?not found)/.exec(output);
  return segments.some(
    ({ program }) =>
      output.startsWith(program === 'git' ? 'fatal: ' : `${program}: `) || program === (missing?.[1] ?? missing?.[2]),
  );
}

/** The line that shows a failure. A bare `FAIL` or `{` says nothing without its neighbours. */
export function quote(output: string, at: number, exitCode: number | undefined): string {
  const line = lineAt(output, at).replace(/<\/?tool_use_error>/g, '');
  if (line === '{') return output.replace(/\s+/g, ' ');
  if (line.startsWith('Traceback')) return lineAt(output, output.trimEnd().length);
  const above = at > 1 && /^FAIL(?::|$)/.test(line) ? lineAt(output, output.lastIndexOf('\n', at)) : '';
  if (/^\d+\. /.test(above)) return `${above} ${line}`;
  return line || `exit code ${exitCode ?? 'not 0'}, no output`;
}
