import { type Activity, activityOf, isSession, recordedFailure } from '../cycle/activity.ts';
import type { Cycle } from '../cycle/cycle.ts';
import { costOf, runsOf, totalCost } from '../cycle/runs.ts';
import type { Analysis } from '../pipeline/analysis.ts';
import type { Screen } from '../pipeline/screen.ts';
import { rounded, wastedByCycle } from '../report/totals.ts';
import { severityOf } from '../rules/run.ts';
import { decisionsOf } from '../selection/choices.ts';
import { pivotsOf } from '../selection/pivots.ts';
import { selectionOf } from '../selection/selections.ts';
import { tally } from '../selection/tally.ts';
import { toIso } from '../util/time.ts';
import type { Categories } from './categories.ts';
import type { Measures, NamedRate, Rate } from './types.ts';

export const NAME_LENGTH = 60;

export type Measure = (cycles: Cycle[], position: number) => Measures;

/** Returns the function that measures any stretch of the analysed cycles. */
export function createMeasure(analysis: Analysis, screen: Screen, categories: Categories, fewest: number): Measure {
  const wasted = wastedByCycle(analysis);
  const ownCosts = new Map(runsOf(analysis.cycles).map(({ cycle, costUsd }) => [cycle, costUsd]));
  const adopted = new Set(analysis.cycles.flatMap(({ subAgents }) => subAgents.map(({ source }) => source)));
  const spentOn = (cycle: Cycle): number | null =>
    cycle.subAgentId && adopted.has(cycle.source) ? null : (ownCosts.get(cycle) ?? costOf(cycle));

  /** A false start is an error of preflight. The session itself was only idle. */
  function resultOf(cycle: Cycle): Activity {
    const errors = analysis.observed.get(cycle)?.filter((each) => severityOf(each) === 'error') ?? [];
    const failed = recordedFailure(cycle) || errors.some(({ rule }) => rule !== 'false-positive-start');
    return failed ? 'failed' : activityOf(cycle);
  }

  const rate = (count: number, of: number, basis = of): Rate => ({
    count,
    of,
    share: basis < fewest ? null : Math.round((count / of) * 1e4) / 1e4,
  });
  function mix(names: (string | undefined)[]): NamedRate[] {
    const known = names.filter((name) => name !== undefined).length;
    return tally(names).map(({ name, count }) => ({
      name: screen.line(name, NAME_LENGTH),
      ...rate(count, names.length, categories.source === 'derived' ? names.length : known),
    }));
  }

  return (cycles, position) => {
    const sessions = cycles.filter(isSession);
    const [first, last] = [sessions[0], sessions.at(-1)];
    const selections = sessions.map(selectionOf);
    const results = sessions.map(resultOf).filter((result) => result !== 'unknown');
    const rateOf = (wanted: Activity): Rate => rate(results.filter((each) => each === wanted).length, results.length);
    const { compared, pivots, unexplained } = pivotsOf(selections);
    const costUsd = totalCost(cycles.map(spentOn));
    return {
      position,
      firstCycle: first ? screen.path(first.id) : null,
      lastCycle: last ? screen.path(last.id) : null,
      from: toIso(first?.startedAt ?? null),
      to: toIso(sessions.findLast(({ startedAt }) => startedAt !== null)?.startedAt ?? null),
      sessions: sessions.length,
      skipped: cycles.filter((cycle) => !cycle.subAgentId).length - sessions.length,
      idle: rateOf('idle'),
      failed: rateOf('failed'),
      pivots: rate(pivots.length, compared.length),
      unexplainedPivots: rate(unexplained.length, compared.length),
      costUsd: rounded(costUsd),
      wastedUsd: costUsd === null ? null : rounded(cycles.reduce((sum, cycle) => sum + (wasted.get(cycle) ?? 0), 0)),
      categories: mix(selections.map(categories.of)),
      decisions: [...decisionsOf(selections)].map(([name, made]) => ({
        name: screen.line(name, NAME_LENGTH),
        values: mix(made.map(({ value }) => value)),
      })),
    };
  };
}
