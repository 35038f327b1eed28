import type { Cycle, Mark } from '../cycle/cycle.ts';
import { rehorLog } from '../formats/rehor/log.ts';
import { HOUR, MINUTE } from '../util/time.ts';
import { addTo } from './lookup.ts';

const STEP = 15 * MINUTE;
const WIDEST = 14 * HOUR;
const REACH = 30_000;

/** Its times were written without a zone, and read as UTC. */
export const lacksZone = (cycle: Cycle): boolean => cycle.format === rehorLog.name;

function shift(cycle: Cycle, offset: number): Cycle {
  if (offset === 0) return cycle;
  const later = (time: number | null): number | null => (time === null ? null : time + offset);
  const move = <Each extends Mark>(mark: Each): Each => ({ ...mark, time: later(mark.time) });
  const boundaries = Object.entries(cycle.boundaries).map(([name, mark]) => [name, mark && move(mark)]);
  return {
    ...cycle,
    startedAt: later(cycle.startedAt),
    endedAt: later(cycle.endedAt),
    boundaries: Object.fromEntries(boundaries),
    finalMessage: cycle.finalMessage && move(cycle.finalMessage),
    ending: cycle.ending && { ...cycle.ending, mark: move(cycle.ending.mark) },
    lastStatus: cycle.lastStatus && move(cycle.lastStatus),
    now: later(cycle.now),
    runner: cycle.runner.map(move),
  };
}

/** Finds a log's offset from UTC at a cycle that another input has too: by its number, or by its cost and finish. */
function createOffsetFinder(zoned: Cycle[]): (cycle: Cycle) => number | undefined {
  const twins = new Map<string, Cycle[]>();
  const keysOf = ({ cycleId, usage }: Cycle): (string | undefined)[] => [
    cycleId && `#${cycleId}`,
    usage.costUsd ? `$${usage.costUsd.toFixed(4)}` : undefined,
  ];
  for (const cycle of zoned) for (const key of keysOf(cycle)) addTo(twins, key, cycle);

  return (cycle) => {
    for (const key of keysOf(cycle)) {
      const offsets = (twins.get(key ?? '') ?? []).flatMap((twin) => {
        if (twin.endedAt === null || cycle.endedAt === null || twin.decision !== cycle.decision) return [];
        const gap = twin.endedAt - cycle.endedAt;
        const offset = Math.round(gap / STEP) * STEP;
        return Math.abs(gap - offset) <= REACH && Math.abs(offset) <= WIDEST ? offset : [];
      });
      // Like cycles at even intervals fit several offsets, and then prove none.
      if (new Set(offsets).size === 1) return offsets[0];
    }
    return undefined;
  };
}

/** Moves the times of logs to UTC. Each cycle takes the last offset found in its log, which follows summer time. */
export function alignZones(cycles: Cycle[]): Cycle[] {
  const local = cycles.filter(lacksZone);
  if (local.length === 0) return cycles;
  const zoned = cycles.filter((cycle) => !lacksZone(cycle));
  const found = local.map(createOffsetFinder(zoned));
  // The cycles before a log's first match take that match's offset.
  const offsets = new Map<string, number | undefined>();
  for (const [index, { source }] of local.entries()) offsets.set(source, offsets.get(source) ?? found[index]);
  const moved = local.map((cycle, index) => {
    offsets.set(cycle.source, found[index] ?? offsets.get(cycle.source));
    return shift(cycle, offsets.get(cycle.source) ?? 0);
  });
  return [...zoned, ...moved];
}
