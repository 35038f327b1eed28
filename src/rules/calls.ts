import { CHANGES } from '../cycle/calls/intent.ts';
import type { Act, Call, Session, Step } from '../cycle/cycle.ts';
import { isManaged } from '../cycle/traits.ts';
import { sumCosts } from '../cycle/usage.ts';
import { saysItGaveUp } from '../cycle/wording.ts';

/** What several rules ask about a session's calls. */

export const did = (call: Call, ...acts: Act[]): boolean =>
  call.steps.some((step) => step.outcome === 'done' && acts.includes(step.act));

export const tried = (call: Call, ...acts: Act[]): boolean => call.steps.some((step) => acts.includes(step.act));

export const changedCode = (call: Call): boolean => did(call, ...CHANGES);

export const failedForGood = (step: Step): boolean => step.outcome === 'failed' && !step.recovered;

/** What the requests that made these calls cost. */
export function costOfCalls({ requests }: Session, calls: Call[]): number | null {
  return sumCosts([...new Set(calls.map((call) => call.request))].map((index) => requests[index] ?? null));
}

/** The calls that no person has looked at: all of a managed session's, else those since the last prompt. */
export const unseenCalls = (session: Session): Call[] =>
  isManaged(session) ? session.calls : session.calls.filter((call) => call.line > session.lastPromptLine);

/** The agent reported an error as its status, or paused its task. */
export const reportedBlocked = ({ calls }: Session): boolean =>
  calls.some((call) => call.steps.some(({ state }) => /^(?:error|paused|blocked)$/.test(state ?? '')));

/** It did that, or closed by saying that it could not go on. */
export const gaveUp = (session: Session): boolean => reportedBlocked(session) || saysItGaveUp(session.closingText);
