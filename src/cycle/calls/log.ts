import type { EventOf } from '../../formats/event.ts';
import { clip, detach } from '../../util/text.ts';
import type { Call, Failure, Step } from '../cycle.ts';
import { judge } from '../failures/judge.ts';
import { markRecoveries } from '../failures/recovery.ts';
import { describeCall } from './describe.ts';
import { repositoryName } from './intent.ts';
import { type Plan, planCall } from './plan.ts';
import { isScriptFile } from './programs.ts';
import { createRepeats } from './repeats.ts';
import type { Workflow } from './workflow.ts';

export interface CallLog {
  /** Returns null for a call that was seen before. */
  open(event: EventOf<'call'>, request: number): Call | null;
  close(result: EventOf<'result'>): Call | undefined;
  /** A person spoke, so what follows does not repeat what came before. */
  interrupt(): void;
  /** `strays` are the failed results whose calls are not in the file. */
  finish(): { calls: Call[]; strays: Failure[] };
}

const CALL_TEXT_LENGTH = 200;
/** Calls that still wait for a result. Past this many, the oldest has none and its input is let go. */
const MOST_WAITING = 1000;
const MOST_EARLY = 100;
const UNKNOWN_CALL = { kind: 'call', id: '', name: '', input: {}, use: { type: 'other' } } as const;

const PASSING_SUMMARY = /\b[1-9]\d* (?:passed|passing)\b|^ok {1,2}\t/m;
const PULL_NUMBER = /(?:\/pull\/|\/merge_requests\/|"(?:number|iid)": ?|^[#!]?(?=\d+\t))(\d+)/m;

/** Facts that only a result has: where a push went, the number of a pull request, and that a script ran tests. */
function readOutcome(step: Step, output: string): void {
  if (step.act === 'push') {
    step.repository = repositoryName(/^To (\S+)$/m.exec(output)?.[1]) ?? step.repository;
    step.branch ||= /^ [*+!  ] .{0,60} -> (\S+)/m.exec(output)?.[1];
  } else if (step.act === 'pr') {
    const [, repository, number] =
      /([\w.-]{1,100})\/(?:pull|-\/merge_requests)\/(\d+)/.exec(output.slice(0, 4000)) ?? [];
    step.repository = repository ?? step.repository;
    step.pullRequest = Number(number) || undefined;
  } else if (step.outcome === 'done' && (step.aim === 'make' || isScriptFile(step.aim))) {
    if (/^(?:run|build)$/.test(step.act) && PASSING_SUMMARY.test(output.slice(-300))) step.act = 'test';
  } else if (step.state === 'own-pr' && step.outcome === 'done') {
    step.pullRequest = Number(PULL_NUMBER.exec(output.slice(0, 4000))?.[1]) || undefined;
  }
}

/** Pairs calls with their results by id, and keeps small facts about each. */
export function createCallLog(source: string, workflow: Workflow): CallLog {
  const calls: Call[] = [];
  const seen = new Map<string, Call>();
  const early = new Map<string, EventOf<'result'>>();
  const strays = new Map<string, Failure>();
  const waiting = new Map<string, { call: Call; plan: Plan; event: EventOf<'call'> }>();
  const repeats = createRepeats();

  /** A word cut from a long command would keep all of the command in memory. */
  function release(step: Step): void {
    if (step.aim.length > 12) step.aim = detach(step.aim.slice(0, CALL_TEXT_LENGTH));
    step.repository &&= detach(step.repository);
    step.checkout &&= detach(step.checkout);
    step.branch &&= detach(step.branch);
    step.task &&= detach(step.task);
  }

  /** Records can be written out of order, and a call can be lost. */
  function holdEarly(result: EventOf<'result'>): void {
    const { callId, flagged } = result;
    if (seen.has(callId)) return;
    early.set(callId, result);
    if (early.size > MOST_EARLY) early.delete(early.keys().next().value as string);
    const failure = flagged && judge(planCall({ ...result, ...UNKNOWN_CALL }, workflow), result, source);
    if (failure) strays.set(callId, failure);
  }

  function close(result: EventOf<'result'>): Call | undefined {
    const opened = waiting.get(result.callId);
    if (!opened) return void holdEarly(result);
    waiting.delete(result.callId);
    const { call, plan, event } = opened;
    call.resultLine = result.line;
    call.failure = judge(plan, result, source);
    for (const step of call.steps) {
      if (plan.type !== 'read') readOutcome(step, result.text);
      if (plan.type === 'shell') release(step);
    }
    if (!result.declined) repeats.sign(call, event, result);
    return call;
  }

  return {
    open(event, request) {
      // Some models number their calls anew in each reply.
      const earlier = seen.get(event.id);
      if (earlier && (earlier.request === request || (earlier.time !== null && earlier.time === event.time)))
        return null;
      const plan = planCall(event, workflow);
      const call: Call = {
        source,
        line: event.line,
        time: event.time,
        text: clip(describeCall(event), CALL_TEXT_LENGTH),
        tool: event.name,
        steps: plan.steps,
        resultLine: null,
        failure: null,
        signature: calls.length,
        request,
      };
      calls.push(call);
      seen.set(event.id, call);
      waiting.set(event.id, { call, plan, event });
      if (waiting.size > MOST_WAITING) waiting.delete(waiting.keys().next().value as string);
      const result = early.get(event.id);
      if (result) {
        early.delete(event.id);
        strays.delete(event.id);
        close(result);
      }
      return call;
    },
    close,
    interrupt: repeats.forget,
    finish() {
      markRecoveries(calls);
      return { calls, strays: [...strays.values()] };
    },
  };
}
