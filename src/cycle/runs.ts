import { dollars } from '../util/words.ts';
import type { Cycle, Mark, RunnerFact } from './cycle.ts';
import { ledgerEntry, ledgerIds } from './ledger.ts';
import { sumCosts } from './usage.ts';

export type FactOf<Kind extends RunnerFact['kind']> = Extract<RunnerFact, { kind: Kind }>;

export const factsOf = <Kind extends RunnerFact['kind']>(cycle: Cycle, kind: Kind): FactOf<Kind>[] =>
  cycle.runner.filter((fact): fact is FactOf<Kind> => fact.kind === kind);

/** The runner's last word on how the cycle ended. */
export const verdictOf = (cycle: Cycle): FactOf<'recorded'> | undefined =>
  factsOf(cycle, 'recorded').findLast(({ status }) => status !== 'running');

/** Whose session it is. Where no agent is named, sessions in one repository or one folder count as one agent's. */
export const agentOf = ({ instance, repository, source }: Cycle): string =>
  instance ?? repository ?? source.replace(/[^/\\!]+$/, '');

/** How a message names a cycle's agent. */
export const agentName = ({ instance, repository }: Cycle): string =>
  instance ?? (repository ? `the agent in ${repository}` : 'one agent');

/** A cycle in which a session ran, at a known time. */
export interface Run {
  cycle: Cycle;
  start: number;
  end: number;
  /** The line that shows it starting. */
  mark: Mark | undefined;
  /** Without the requests that an earlier cycle holds too. Null where it is not known. */
  costUsd: number | null;
  /** It is a sub-agent's, or repeats an earlier session's requests as a resumed copy does. */
  derived: boolean;
}

export const costOf = ({ usage, subAgents }: Cycle): number | null =>
  sumCosts([usage.costUsd, ...subAgents.map((subAgent) => subAgent.usage.costUsd ?? 0)]);

/** What some runs or cycles cost together, as far as it is known. */
export function totalCost(costs: (number | null)[]): number | null {
  const known = costs.filter((cost) => cost !== null);
  return known.length > 0 ? sumCosts(known) : null;
}

function findRuns(cycles: Cycle[]): Run[] {
  const seen = new Set<number>();
  const runs = cycles.flatMap((cycle) => {
    const ids = ledgerIds(cycle.ledger);
    const copied = ids.flatMap((id, index) => (seen.has(id) ? ledgerEntry(cycle.ledger, index).costUsd : []));
    for (const id of ids) seen.add(id);

    const claim = factsOf(cycle, 'claimed')[0];
    const session = factsOf(cycle, 'recorded').find(({ hasSession }) => hasSession);
    const start = claim?.time ?? cycle.startedAt;
    if (start === null || !(claim || session || cycle.hasTranscript)) return [];
    const cost = costOf(cycle);
    return {
      cycle,
      start,
      end: Math.max(start, cycle.endedAt ?? start),
      mark: cycle.prompt ?? claim ?? session ?? cycle.boundaries.toolCall ?? cycle.runner[0],
      costUsd: cost === null ? null : copied.reduce((rest, part) => Math.max(0, rest - part), cost),
      derived: copied.length > 0 || cycle.subAgentId !== undefined,
    };
  });
  return runs.sort((a, b) => a.start - b.start);
}

const found = new WeakMap<Cycle[], Run[]>();

/** The runs among these cycles, by their start. Several rules ask, so the answer is kept. */
export function runsOf(cycles: Cycle[]): Run[] {
  const runs = found.get(cycles) ?? findRuns(cycles);
  found.set(cycles, runs);
  return runs;
}

export interface Stretch {
  runs: Run[];
  /** The most that one window of it holds. */
  peak: number;
  /** The run that first took a window over the limit. */
  crossing: Run;
}

/** Slides a window over runs, and joins the overlapping windows whose weight is over the limit. */
export function stretchesOver(runs: Run[], window: number, limit: number, weigh: (run: Run) => number): Stretch[] {
  const stretches: Stretch[] = [];
  let first = 0;
  let taken = 0;
  let weight = 0;
  runs.forEach((run, last) => {
    weight += weigh(run);
    for (
      let oldest = runs[first];
      oldest && first < last && oldest.start <= run.start - window;
      oldest = runs[++first]
    ) {
      weight -= weigh(oldest);
    }
    // Sums of cents are not exact, and reaching the limit is not passing it.
    if (weight <= limit + 1e-9) return;
    const stretch = (first < taken && stretches.at(-1)) || { runs: [], peak: 0, crossing: run };
    if (stretch.runs.length === 0) stretches.push(stretch);
    for (const each of runs.slice(Math.max(first, taken), last + 1)) stretch.runs.push(each);
    stretch.peak = Math.max(stretch.peak, weight);
    taken = last + 1;
  });
  return stretches;
}

/** The part of an observation that tells which runs it concerns. Those from `wastedFrom` on should not have happened. */
export function blame(
  runs: Run[],
  wastedFrom: number,
): { cycles: Cycle[]; divergesAt?: Cycle; wastedUsd: number | null } {
  const wasted = runs.slice(wastedFrom);
  return {
    cycles: runs.map(({ cycle }) => cycle),
    divergesAt: wasted[0]?.cycle,
    wastedUsd: totalCost(wasted.map(({ costUsd }) => costUsd)),
  };
}

/** A sentence to add to a message, or nothing where the cost is not known. */
export function costSentence(subject: string, spenders: { costUsd: number | null }[]): string {
  const cost = totalCost(spenders.map(({ costUsd }) => costUsd));
  return cost === null ? '' : ` ${subject} cost ${dollars(cost)}.`;
}
