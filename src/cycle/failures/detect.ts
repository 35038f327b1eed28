import type { EventOf } from '../../formats/event.ts';
import type { Plan } from '../calls/plan.ts';
import type { Step } from '../cycle.ts';
import { isErrorAnswer, isErrorObject } from './answer.ts';
import { findHidden } from './hidden.ts';
import { edgesOf, firstOf, isQuestion, opensWithComplaint, type Trouble } from './output.ts';
import * as signs from './signs.ts';

/** `xargs` gives this when its program gave 1. */
const XARGS_PASSED_ON = 123;

/** Whether a shell command's exit code is only its answer: nothing found, a difference, red checks. */
function isAnswer(plan: Plan, exitCode: number, output: string): boolean {
  const { steps, segments } = plan;
  const step = steps.at(-1);
  if (step?.act === 'wait' && step.aim === 'code-host') {
    const unreachable = signs.PROGRAM_FAILED.test(output.slice(0, 200)) || /gh auth login|^unknown flag/.test(output);
    return (
      !unreachable && exitCode < 100 && !(steps.some(({ act }) => act === 'test') && signs.TESTS_FAILED.test(output))
    );
  }
  if ((exitCode !== 1 && exitCode !== XARGS_PASSED_ON) || opensWithComplaint(output, plan)) return false;
  if (steps.every(({ act, aim }) => act === 'read' && aim === 'files') && segments.some(isQuestion)) {
    return !/^\S+: [^\n]{0,300}No such file|^fatal: /m.test(output);
  }
  const last = segments.at(-1);
  if (!last || !isQuestion(last)) return false;
  return firstOf(output, signs.PROGRAM_FAILED, signs.TESTS_FAILED, signs.BUILD_FAILED) < 0;
}

function failedQuietly(plan: Plan, text: string): boolean {
  if (plan.type === 'delegate') return signs.SUB_AGENT_DIED.test(text);
  if (plan.type === 'wait') return /<status>failed<|<exit_code>[1-9]/.test(text.slice(0, 500));
  return plan.type === 'other' && (plan.readsText ? isErrorObject : isErrorAnswer)(text, plan.steps[0] as Step);
}

/** Whether a result is a failure, flagged or not. */
export function detectTrouble(plan: Plan, result: EventOf<'result'>, refused: boolean): Trouble | null {
  if (!result.flagged && plan.type === 'read') return null;
  const { text, flagged, exitCode = 1 } = result;
  if (!flagged) {
    if (plan.type === 'shell') return findHidden(plan, text);
    return failedQuietly(plan, text) ? { output: edgesOf(text), at: 0, hidden: true } : null;
  }
  const output = edgesOf(text);
  if (plan.type === 'shell' && !refused && isAnswer(plan, exitCode, output)) return null;
  const { TESTS_FAILED, BUILD_FAILED, STEP_FAILED, PROGRAM_FAILED, ERROR_WORD, FAILURE_WORD } = signs;
  const at = firstOf(output, TESTS_FAILED, BUILD_FAILED, STEP_FAILED, PROGRAM_FAILED, ERROR_WORD, FAILURE_WORD, /\w/);
  return { output, at: Math.max(at, 0), hidden: false };
}
