import { UPDATES } from '../calls/intent.ts';
import type { Plan } from '../calls/plan.ts';
import { isScriptFile } from '../calls/programs.ts';
import type { Segment } from '../calls/shell.ts';
import type { Act, Step } from '../cycle.ts';
import { isErrorObject } from './answer.ts';
import { edgesOf, firstOf, HEAD, isQuestion, opensWithComplaint, type Trouble } from './output.ts';
import * as signs from './signs.ts';

const ANSWERS_FROM_AFAR = new Set(['code-host', 'tracker', 'web']);
const REFUSAL = /^(?:HTTP(?:\/[\d.]+)? [45]\d\d|error connecting|GraphQL: )/;
const ECHOED_EXIT_CODE = /^(?:\w+[ _])?(?:exit|rc|status)(?:[ _]?(?:code|status))?[:= ]{1,3}[1-9]\d{0,2}$/im;

/** Whether a later part of the command, and not an earlier one that failed, gives the exit code. */
const hidesExitCode = ({ segments }: Plan): boolean => segments.some(({ after }) => after !== '' && after !== '&&');

const echoesExitCode = ({ segments }: Plan): boolean =>
  segments.some(({ program, args }) => program === 'echo' && args.some((arg) => arg.includes('$?'))) &&
  !segments.some(isQuestion);

/** It prints files or logs, where error words are only content. */
const showsContent = ({ act, aim }: Step): boolean =>
  (act === 'read' && aim !== 'git-remote') || (act === 'wait' && aim !== 'sleep');

/** What `curl` leaves of a refusal when it exits 0: the status line, an error page, or the code that `-w` prints. */
function curlWasRefused({ segments }: Plan, text: string): boolean {
  const curl = segments.find(({ program }) => program === 'curl');
  if (!curl) return false;
  if (curl.args.some((arg) => arg.includes('%{http_code}'))) return /(?<!\d)[45]\d\d\s*$/.test(text.slice(-8));
  return REFUSAL.test(text) || /<title>[45]\d\d /.test(text.slice(0, 200));
}

/** Where the words of `work || echo words` stand in the output. After a look, they are only its answer. */
function findFallback({ segments, origins, steps }: Plan, output: string): number {
  for (const [at, { program, args, after }] of segments.entries()) {
    if (after !== '||' || program !== 'echo') continue;
    const step = steps[origins.indexOf(segments[at - 1] as Segment)];
    const isWork =
      step && (UPDATES.has(step.act) || step.act === 'push' || step.act === 'test' || step.act === 'build');
    const found = isWork && args.length > 0 ? `\n${output}\n`.indexOf(`\n${args.join(' ')}\n`) : -1;
    if (found >= 0) return found;
  }
  return -1;
}

function findInOutput(plan: Plan, output: string, masked: boolean): number {
  const { steps, origins } = plan;
  const does = (...acts: Act[]): boolean => steps.some(({ act }) => acts.includes(act));
  const runsScript = origins.some(({ program }, at) => steps[at]?.aim === 'tracker' || isScriptFile(program));
  const showsFiles = origins.some(({ program }, at) => program !== 'git' && showsContent(steps[at] as Step));
  const runsProgram = origins.some(({ program }, at) => program !== 'git' && steps[at]?.act === 'run');
  const verifies = does('test', 'build');
  const passed = does('test') && signs.TESTS_PASSED.test(output);
  return firstOf(
    output,
    does('test') && (masked || runsScript || !passed) && signs.TESTS_FAILED,
    verifies && masked && signs.BUILD_FAILED,
    !verifies && (runsScript || (runsProgram && !showsFiles)) && signs.STEP_FAILED,
    masked && !showsFiles && !(passed && !does('push', 'pr', 'commit')) && signs.PROGRAM_FAILED,
    masked && does('push', 'pr') && signs.PUBLISHING_FAILED,
    masked && echoesExitCode(plan) && ECHOED_EXIT_CODE,
  );
}

/** A failure of a shell command that exited 0. */
export function findHidden(plan: Plan, text: string): Trouble | null {
  const remote = plan.steps.findLast(({ aim }) => ANSWERS_FROM_AFAR.has(aim));
  const answering = remote ?? plan.steps.findLast(({ act, aim }) => act === 'run' && isScriptFile(aim));
  if ((answering && isErrorObject(text, answering)) || (remote && curlWasRefused(plan, text))) {
    return { output: edgesOf(text), at: 0, hidden: true };
  }
  const masked = hidesExitCode(plan);
  if (plan.steps.every((step) => step.act === 'wait' || showsContent(step))) {
    // Only a complaint of the reading program itself counts.
    if (!masked) return null;
    const head = text.slice(0, HEAD);
    const complains = (remote && REFUSAL.test(head)) || opensWithComplaint(head, plan);
    return complains ? { output: edgesOf(text), at: 0, hidden: true } : null;
  }
  const output = edgesOf(text);
  const signed = findInOutput(plan, output, masked);
  const at = signed < 0 && masked ? findFallback(plan, output) : signed;
  return at < 0 ? null : { output, at, hidden: true };
}
