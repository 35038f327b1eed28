import type { Cycle } from '../cycle/cycle.ts';
import { ledgerEntry, ledgerIds } from '../cycle/ledger.ts';
import { addTokens, noTokens, tokenCount } from '../cycle/usage.ts';
import type { Analysis } from '../pipeline/analysis.ts';
import { type Observed, severityOf } from '../rules/run.ts';
import type { Totals } from './report.ts';

export const isFault = (observed: Observed): boolean => severityOf(observed) !== 'info';

/** Drops the noise of adding binary fractions. */
export const rounded = (dollars: number | null): number | null =>
  dollars === null ? null : Math.round(dollars * 1e8) / 1e8;

/** A resumed or copied session repeats requests of another file. They count where they were seen first. */
function repeatedRequests(cycles: Cycle[]): ReturnType<typeof ledgerEntry>[] {
  const firstSeenIn = new Map<number, Cycle>();
  const repeated: ReturnType<typeof ledgerEntry>[] = [];
  for (const cycle of cycles) {
    const counted = new Set<number>();
    ledgerIds(cycle.ledger).forEach((id, index) => {
      const first = firstSeenIn.get(id);
      if (!first) firstSeenIn.set(id, cycle);
      else if (first !== cycle && !counted.has(id)) {
        counted.add(id);
        repeated.push(ledgerEntry(cycle.ledger, index));
      }
    });
  }
  return repeated;
}

/** Several findings can blame the same dollars, so a cycle wastes what its worst finding says. A note blames none. */
export function wastedByCycle({ observed, across, copies }: Analysis): Map<Cycle, number> {
  const wasted = new Map<Cycle, number>();
  for (const [cycle, findings] of observed) {
    if (!copies.has(cycle))
      wasted.set(cycle, Math.max(0, ...findings.filter(isFault).map((each) => each.wastedUsd ?? 0)));
  }
  for (const { cycles = [], wastedUsd, divergesAt } of across.filter(isFault)) {
    let rest = cycles.reduce((sum, cycle) => sum - (wasted.get(cycle) ?? 0), wastedUsd ?? 0);
    for (const cycle of cycles.slice(divergesAt ? Math.max(cycles.indexOf(divergesAt), 0) : 0)) {
      const known = wasted.get(cycle);
      const share = Math.max(0, Math.min(rest, (cycle.usage.costUsd ?? 0) - (known ?? 0)));
      rest -= share;
      if (known !== undefined) wasted.set(cycle, known + share);
    }
  }
  return wasted;
}

export function totalsOf({ cycles, copies }: Analysis, wasted: Map<Cycle, number>): Totals {
  // A sub-agent with findings is listed both under its parent and as a cycle.
  const adopted = new Set(
    cycles.flatMap(({ subAgents, source }) => subAgents.flatMap((each) => (each.source === source ? [] : each.source))),
  );
  const counted = cycles.filter((cycle) => !adopted.has(cycle.source) && !copies.has(cycle));
  const parts = counted.flatMap((cycle) => [cycle, ...cycle.subAgents]);
  const repeated = repeatedRequests(counted);
  const summed = parts.reduce((sum, { usage }) => addTokens(sum, usage), noTokens());
  const costUsd =
    parts.reduce((sum, { usage }) => sum + (usage.costUsd ?? 0), 0) -
    repeated.reduce((sum, each) => sum + each.costUsd, 0);
  const subAgents = counted.flatMap((cycle) => cycle.subAgents);
  const callsOf = (some: typeof parts): number => some.reduce((sum, { toolCalls }) => sum + toolCalls, 0);
  const isUnpriced = ({ usage }: (typeof parts)[number]): boolean => usage.costUsd === null && tokenCount(usage) > 0;
  return {
    cycles: cycles.length,
    toolCalls: callsOf(parts),
    usage: {
      ...repeated.reduce((sum, each) => addTokens(sum, each, -1), summed),
      costUsd: parts.some(({ usage }) => usage.costUsd !== null) ? Math.max(costUsd, 0) : null,
      lowerBound: parts.some(({ usage }) => usage.lowerBound),
    },
    subAgents: {
      count: subAgents.length,
      toolCalls: callsOf(subAgents),
      costUsd: rounded(subAgents.reduce((sum, { usage }) => sum + (usage.costUsd ?? 0), 0)) ?? 0,
    },
    unpriced: cycles.filter((cycle) => [cycle, ...cycle.subAgents].some(isUnpriced)).length,
    wastedUsd: [...wasted.values()].reduce((sum, each) => sum + each, 0),
  };
}
