import type { Cycle } from '../cycle/cycle.ts';
import { groupBy } from '../util/group.ts';

const sessionKey = ({ hasTranscript, sessionId, subAgentId, startedAt }: Cycle): string | undefined =>
  hasTranscript && sessionId && startedAt !== null ? `${sessionId} ${subAgentId} ${startedAt}` : undefined;

/** The one that its runner numbered, else the one with its sub-agents' files, else the longest. */
const fullestFirst = (a: Cycle, b: Cycle): number =>
  Number(!a.cycleId) - Number(!b.cycleId) ||
  b.subAgents.length - a.subAgents.length ||
  (b.endedAt ?? 0) - (a.endedAt ?? 0);

/** Transcripts that only repeat another: a backup, a redacted copy, an earlier download. */
export function copiesAmong(cycles: Cycle[]): Set<Cycle> {
  const repeats = [...groupBy(cycles, sessionKey).values()].flatMap((same) => same.sort(fullestFirst).slice(1));
  return new Set(repeats.filter(({ cycleId }) => !cycleId));
}

export const withoutCopies = (cycles: Cycle[], copies: Set<Cycle> = copiesAmong(cycles)): Cycle[] =>
  cycles.filter((cycle) => !copies.has(cycle));
