import type { EventOf } from '../../formats/event.ts';
import { clip, detach } from '../../util/text.ts';
import type { Call, Step } from '../cycle.ts';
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
  finish(): Call[];
}

const CALL_TEXT_LENGTH = 200;
/** Calls that still wait for a result. Past this many, the oldest has none and its input is let go. */
const MOST_WAITING = 1000;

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
  const seen = new Set<string>();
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

  return {
    open(event, request) {
      if (seen.has(event.id)) return null;
      seen.add(event.id);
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
      waiting.set(event.id, { call, plan, event });
      if (waiting.size > MOST_WAITING) waiting.delete(waiting.keys().next().value as string);
      return call;
    },
    close(result) {
      const opened = waiting.get(result.callId);
      if (!opened) return undefined;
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
    },
    interrupt: repeats.forget,
    finish() {
      markRecoveries(calls);
      return calls;
    },
  };
}
