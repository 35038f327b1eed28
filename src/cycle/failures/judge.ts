import type { EventOf } from '../../formats/event.ts';
import { clip, lineAt } from '../../util/text.ts';
import { isRemote } from '../calls/intent.ts';
import type { Plan } from '../calls/plan.ts';
import { failedFiles } from '../calls/test-scope.ts';
import type { Failure, FailureKind, Step } from '../cycle.ts';
import { blame } from './blame.ts';
import { detectTrouble } from './detect.ts';
import { quote, type Trouble } from './output.ts';
import * as signs from './signs.ts';

const OWN_KINDS = new Set<FailureKind>(['test', 'build', 'tool-use', 'command']);

type Verdict = [kind: FailureKind, at: number];

function externalCause(output: string, step: Step): Verdict | undefined {
  for (const [sign, kind] of signs.EXTERNAL) {
    const at = output.search(sign);
    if (at < 0) continue;
    // A server that the agent runs itself is its own work.
    const ownServer = step.aim === 'loopback' || (!isRemote(step) && signs.OWN_SERVER.test(lineAt(output, at)));
    if (kind === 'missing-tool' || !ownServer) return [kind, at];
  }
  return undefined;
}

function sortFailure(plan: Plan, step: Step, { output, at }: Trouble, exitCode: number | undefined): Verdict {
  if (plan.type === 'delegate' && signs.SUB_AGENT_DIED.test(output)) return ['model-api', 0];
  if (plan.type === 'edit' || plan.type === 'housekeeping' || (plan.type === 'read' && !isRemote(step))) {
    return [/EACCES|EROFS|ENOSPC/.test(output.slice(0, 200)) ? 'permission' : 'tool-use', 0];
  }
  // Tests print all kinds of errors on purpose, so their verdict comes before any error that they mention.
  const verifies = plan.type === 'shell' && !isRemote(step);
  const testsRan = step.act === 'test' && !output.includes('[setup failed]');
  if (verifies && testsRan && signs.TESTS_FAILED.test(output)) return ['test', at];
  const external = externalCause(output, step);
  if (external) return external;
  if (exitCode === 127) return ['missing-tool', at];
  if (signs.MISUSE.test(output)) return ['tool-use', at];
  if (verifies && signs.TESTS_FAILED.test(output) && step.act !== 'run') return ['test', at];
  if (step.act === 'test' || step.act === 'build') return [signs.BUILD_FAILED.test(output) ? 'build' : step.act, at];
  if (plan.type === 'shell' && signs.LOCAL_TROUBLE.test(output)) return ['command', at];
  return [isRemote(step) || (plan.type === 'other' && step.act !== 'run') ? 'provider' : 'command', at];
}

/** Settles the outcome of each of a call's steps, and returns its failure if it has one. */
export function judge(plan: Plan, result: EventOf<'result'>, source: string): Failure | null {
  const start = result.flagged ? result.text.slice(0, 500) : '';
  const refusal =
    result.exitCode === undefined ? signs.REFUSED_BY_HARNESS.find(([sign]) => start && sign.test(start)) : undefined;
  if (result.declined) return null;
  const trouble = detectTrouble(plan, result, refusal !== undefined);
  if (!trouble) {
    for (const step of plan.steps) step.outcome = 'done';
    return null;
  }
  const step = blame(plan, trouble, refusal !== undefined);
  const [kind, at]: Verdict = refusal ? [refusal[1], 0] : sortFailure(plan, step, trouble, result.exitCode);
  if (step.tests) step.tests.files = failedFiles(trouble.output);
  const text = clip(quote(trouble.output, at, result.exitCode));
  return {
    kind,
    external: !OWN_KINDS.has(kind),
    hidden: trouble.hidden,
    recovered: kind !== 'test' && signs.ALREADY_DONE.test(isRemote(step) ? trouble.output : text),
    mark: { source, line: result.line, time: result.time, text },
  };
}
