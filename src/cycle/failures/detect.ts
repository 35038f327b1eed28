import { stripVTControlCharacters } from 'node:util';
import type { EventOf } from '../../formats/event.ts';
import type { Plan } from '../calls/plan.ts';
import type { Segment } from '../calls/shell.ts';
import type { Act } from '../cycle.ts';
import * as signs from './signs.ts';

/** A failed result: the part of its output that was read, and where in it the failure shows. */
export interface Trouble {
  output: string;
  at: number;
  hidden: boolean;
}

const HEAD = 1500;
const TAIL = 3500;

/** Programs say what went wrong first or last, so the middle of a long output is not read. */
function edgesOf(text: string): string {
  const edges =
    text.length <= HEAD + TAIL
      ? text
      : text.slice(0, text.lastIndexOf('\n', HEAD) + 1 || HEAD) +
        text.slice(Math.max(text.indexOf('\n', text.length - TAIL), text.length - TAIL));
  return edges.includes('\u001b') ? stripVTControlCharacters(edges) : edges;
}

/** For these, exit code 1 is an answer. */
function isQuestion({ program, args }: Segment): boolean {
  if (/^(?:[ef]?grep|rg|ag|diff|cmp|test|\[\[?|which|command|type|pgrep|lsof)$/.test(program)) return true;
  return (
    program === 'git' &&
    args.some(
      (arg) =>
        /^(?:grep|--exit-code|--no-index|--is-ancestor|check-ignore)$/.test(arg) ||
        (arg === '--quiet' && args.includes('diff')),
    )
  );
}

const ownError = (output: string, { segments }: Plan): number =>
  segments.reduce((found, { program }) => {
    if (found >= 0) return found;
    const prefix = program === 'git' ? 'fatal: ' : `${program}: `;
    return output.startsWith(prefix) && !/^\w+: (?:warning|\S+: (?:Is a dir|binary))/i.test(output) ? 0 : -1;
  }, -1);

function isAnswer(plan: Plan, exitCode: number | undefined, output: string): boolean {
  const reportsChecks = plan.steps.at(-1)?.act === 'wait' && plan.steps.at(-1)?.aim === 'code-host';
  if (reportsChecks) {
    const unreachable = signs.PROGRAM_FAILED.test(output.slice(0, 200)) || /gh auth login|^unknown flag/.test(output);
    return !unreachable && (exitCode ?? 1) < 100 && !signs.TESTS_FAILED.test(plan.steps.length > 2 ? output : '');
  }
  if ((exitCode ?? 1) !== 1 || ownError(output, plan) >= 0) return false;
  const last = plan.segments.at(-1);
  const onlyReads = plan.steps.every(({ act }) => act === 'read');
  if (onlyReads && plan.segments.some(isQuestion)) return !/^\S+: .*No such file|^fatal: |^gh: /m.test(output);
  if (!last || !isQuestion(last)) return false;
  return [signs.PROGRAM_FAILED, signs.TESTS_FAILED, signs.BUILD_FAILED].every((sign) => !sign.test(output));
}

const firstOf = (output: string, ...patterns: (RegExp | false)[]): number =>
  patterns.reduce((found, pattern) => (found >= 0 || !pattern ? found : output.search(pattern)), -1);

/** Whether a later part of the command, and not an earlier one that failed, gives the exit code. */
const hidesExitCode = ({ segments }: Plan): boolean => segments.some(({ after }) => after !== '' && after !== '&&');

function hiddenInShell(plan: Plan, text: string): Trouble | null {
  const does = (...acts: Act[]): boolean => plan.steps.some(({ act }) => acts.includes(act));
  const masked = hidesExitCode(plan);
  const remote = plan.steps.some(({ aim }) => aim === 'code-host' || aim === 'tracker' || aim === 'web');
  if (remote && text.trimStart()[0] === '{' && signs.isErrorAnswer(text)) return { output: text, at: 0, hidden: true };

  let at: number;
  let output: string;
  if (plan.steps.every(({ act }) => act === 'read' || act === 'wait')) {
    // Error words in what was only read are content. Only a complaint of the reading program itself counts.
    if (!masked) return null;
    output = edgesOf(text.slice(0, HEAD));
    at = remote && /^(?:HTTP [45]\d\d|error connecting|GraphQL: )/.test(output) ? 0 : ownError(output, plan);
  } else {
    output = edgesOf(text);
    const runsScript = plan.origins.some(
      ({ program }, index) => plan.steps[index]?.aim === 'tracker' || /\.\w\w$/.test(program),
    );
    const showsFiles = plan.origins.some(
      ({ program }, index) => plan.steps[index]?.act === 'read' && program !== 'git',
    );
    const verifies = does('test', 'build');
    at = firstOf(
      output,
      does('test') && (masked || !signs.TESTS_PASSED.test(output)) && signs.TESTS_FAILED,
      verifies && masked && signs.BUILD_FAILED,
      !verifies &&
        (runsScript || (does('run') && !showsFiles && plan.origins.some(({ program }) => program !== 'git'))) &&
        signs.STEP_FAILED,
      masked &&
        !showsFiles &&
        !(does('test') && !does('push', 'pr', 'commit') && signs.TESTS_PASSED.test(output)) &&
        signs.PROGRAM_FAILED,
    );
  }
  return at < 0 ? null : { output, at, hidden: true };
}

/** Whether a result is a failure, flagged or not. */
export function detectTrouble(plan: Plan, result: EventOf<'result'>): Trouble | null {
  const { text, flagged } = result;
  if (flagged) {
    const output = edgesOf(text);
    const refused = signs.REFUSED_BY_HARNESS.some(([sign]) => sign.test(output.slice(0, 500)));
    if (plan.type === 'shell' && !refused && isAnswer(plan, result.exitCode, output)) return null;
    const at = firstOf(output, signs.TESTS_FAILED, signs.BUILD_FAILED, signs.STEP_FAILED, signs.PROGRAM_FAILED, /\S/);
    return { output, at: Math.max(at, 0), hidden: false };
  }
  if (plan.type === 'shell') return hiddenInShell(plan, text);
  const failed =
    (plan.type === 'other' && signs.isErrorAnswer(text)) ||
    (plan.type === 'delegate' && signs.SUB_AGENT_DIED.test(text)) ||
    (plan.type === 'wait' && /<status>failed<|<exit_code>[1-9]/.test(text.slice(0, 500))) ||
    text.startsWith('<tool_use_error>');
  return failed ? { output: edgesOf(text), at: 0, hidden: true } : null;
}
