import type { Cycle } from './cycle.ts';

/** Makes one cycle of all the records that tell of it. The result is in time order, with unique ids. */
export function joinCycles(cycles: Cycle[]): Cycle[] {
  const uses = new Map<string, number>();
  return cycles
    .toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0))
    .map((cycle) => {
      const use = (uses.get(cycle.id) ?? 0) + 1;
      uses.set(cycle.id, use);
      return use === 1 ? cycle : { ...cycle, id: `${cycle.id}-${use}` };
    });
}
