import type { Cycle } from './cycle.ts';
import { factsOf, verdictOf } from './runs.ts';
import { isManaged } from './traits.ts';

/** What a cycle did, whatever the rules make of it. */
export type Activity = 'worked' | 'read-only' | 'idle' | 'unknown' | 'skipped' | 'failed';

export function recordedFailure(cycle: Cycle): boolean {
  const status = verdictOf(cycle)?.status;
  return status === 'failed' || status === 'timed-out';
}

export function activityOf(cycle: Cycle): Activity {
  if (cycle.firstWork) return 'worked';
  // Only a session that was started to do work can be idle. An answer to a question changes nothing either.
  if (cycle.hasTranscript) return isManaged(cycle) || cycle.saidNoWork ? 'idle' : 'read-only';
  if (recordedFailure(cycle)) return 'failed';
  const status = verdictOf(cycle)?.status;
  if (status === 'succeeded') return 'worked';
  if (status === 'idle') return 'idle';
  if (status === 'skipped' || cycle.decision === 'skip' || cycle.decision === 'error') return 'skipped';
  if (cycle.saidNoWork) return 'idle';
  const began = cycle.decision === 'start' || factsOf(cycle, 'claimed')[0] || factsOf(cycle, 'selection')[0];
  return began || cycle.usage.output > 0 || cycle.usage.costUsd ? 'unknown' : 'skipped';
}

/** A session of its own ran in this cycle. */
export function isSession(cycle: Cycle): boolean {
  if (cycle.subAgentId) return false;
  if (cycle.hasTranscript) return true;
  return cycle.decision !== 'skip' && cycle.decision !== 'error' && activityOf(cycle) !== 'skipped';
}
