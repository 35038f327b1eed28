import type { Cycle } from '../cycle/cycle.ts';
import { fileName } from '../util/text.ts';
import { copiesAmong, withoutCopies } from './copies.ts';
import { groupRecords } from './group.ts';
import { mergeGroup } from './merge.ts';
import { adoptSubAgents } from './sub-agents.ts';
import { alignZones } from './zone.ts';

/** The runner's number, else the session's id, else the file's name and, in a file of many cycles, the line. */
function nameOf(cycle: Cycle): string {
  const id = cycle.cycleId ?? (cycle.subAgentId ? undefined : cycle.sessionId);
  if (id) return id;
  const file = fileName(cycle.source);
  const isOneOfMany = !cycle.hasTranscript && cycle.startedAt !== null;
  const line = isOneOfMany ? (cycle.boundaries.preflight ?? cycle.runner[0])?.line : undefined;
  return line ? `${file}:${line}` : file;
}

/** The first to bear a name keeps it. The others get `-2`, `-3` and so on, where that is free. */
function assignIds(cycles: Cycle[]): void {
  const names = new Set(cycles.map(nameOf));
  const lastSuffix = new Map<string, number>();
  for (const cycle of cycles) {
    const name = nameOf(cycle);
    let suffix = (lastSuffix.get(name) ?? 0) + 1;
    while (suffix > 1 && names.has(`${name}-${suffix}`)) suffix++;
    lastSuffix.set(name, suffix);
    cycle.id = suffix === 1 ? name : `${name}-${suffix}`;
  }
}

const timeOf = (cycle: Cycle): number => cycle.startedAt ?? cycle.endedAt ?? Number.MAX_SAFE_INTEGER;

/**
 * Makes one cycle of all the records that tell of it. The result is in time order, with unique ids.
 * A cycle that stands alone is not copied: its id is set in place.
 */
export function joinCycles(cycles: Cycle[]): Cycle[] {
  const joined = adoptSubAgents(groupRecords(alignZones(cycles)).map(mergeGroup));
  const copies = copiesAmong(joined);
  assignIds([...withoutCopies(joined, copies), ...copies]);
  return joined.sort((a, b) => timeOf(a) - timeOf(b));
}
