import { groupRecords } from '../join/group.ts';
import { mergeGroup } from '../join/merge.ts';
import { adoptSubAgents } from '../join/sub-agents.ts';
import { alignZones } from '../join/zone.ts';
import type { Cycle } from './cycle.ts';

/** The runner's number, else the session's id, else the file's name and, in a file of many cycles, the line. */
function withId(cycle: Cycle): Cycle {
  const file = cycle.source.split(/[/\\!]/).at(-1) ?? cycle.source;
  const isOneOfMany = !cycle.hasTranscript && cycle.startedAt !== null;
  const line = isOneOfMany ? (cycle.boundaries.preflight ?? cycle.runner[0])?.line : undefined;
  const sessionId = cycle.subAgentId ? undefined : cycle.sessionId;
  return { ...cycle, id: cycle.cycleId ?? sessionId ?? (line ? `${file}:${line}` : file) };
}

/** The first to bear an id keeps it. The others get `-2`, `-3` and so on, where that is free. */
function withUniqueIds(cycles: Cycle[]): Cycle[] {
  const taken = new Set(cycles.map(({ id }) => id));
  const lastSuffix = new Map<string, number>();
  return cycles.map((cycle) => {
    let suffix = lastSuffix.get(cycle.id);
    lastSuffix.set(cycle.id, 1);
    if (suffix === undefined) return cycle;
    while (taken.has(`${cycle.id}-${++suffix}`));
    lastSuffix.set(cycle.id, suffix);
    const id = `${cycle.id}-${suffix}`;
    taken.add(id);
    return { ...cycle, id };
  });
}

const timeOf = (cycle: Cycle): number => cycle.startedAt ?? cycle.endedAt ?? Number.MAX_SAFE_INTEGER;

/** Makes one cycle of all the records that tell of it. The result is in time order, with unique ids. */
export function joinCycles(cycles: Cycle[]): Cycle[] {
  const joined = adoptSubAgents(groupRecords(alignZones(cycles)).map(mergeGroup));
  return withUniqueIds(joined.map(withId)).sort((a, b) => timeOf(a) - timeOf(b));
}
