import { groupBy } from '../util/group.ts';
import { count, dollars, minuteOf, number } from '../util/words.ts';
import { type Headline, headlinesOf } from './headlines.ts';
import { shortId } from './phrases.ts';
import type { Outcome, Report } from './report.ts';
import { type Run, runsOf } from './runs.ts';
import { isFault, isFaulty, type Standing, standingsOf } from './standing.ts';

/** Folds a report of many cycles, so that thousands read as easily as five. */

export interface Overview {
  standings: Standing[];
  headlines: Headline[];
  runs: Run[];
  /** What did not fit, in words. */
  moreHeadlines?: string;
  moreRuns?: string;
}

const MOST_HEADLINES = 8;
/** Up to this many runs are all shown. Of more, a list that long would be neither whole nor quick to read. */
const MOST_RUNS = 32;
const CHOSEN_RUNS = 8;

/** The run in which it began to go wrong, then the costliest of each kind, then the costliest others. */
function chooseRuns(runs: Run[], firstDivergent: string | null): Set<Run> {
  if (runs.length <= MOST_RUNS) return new Set(runs);
  const ranked = runs.map((run) => ({
    run,
    rank: run.cycles.some(({ id }) => id === firstDivergent) ? 2 : Number(isFaulty(run)),
    wasted: run.cycles.reduce((sum, { wastedUsd }) => sum + wastedUsd, 0),
  }));
  ranked.sort((a, b) => b.rank - a.rank || b.wasted - a.wasted || b.run.cycles.length - a.run.cycles.length);
  const inOrder = ranked.map(({ run }) => run);
  const firsts = [...groupBy(inOrder, ({ findings, outcome }) => findings || outcome).values()].flatMap((like) =>
    like.slice(0, 1),
  );
  return new Set([...new Set([...firsts, ...inOrder])].slice(0, CHOSEN_RUNS));
}

export function overviewOf(report: Report): Overview {
  const standings = standingsOf(report);
  const headlines = headlinesOf(report);
  const all = runsOf(standings);
  const kept = chooseRuns(all, report.firstDivergent);
  const left = all.filter((run) => !kept.has(run));
  const cyclesIn = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.cycles.length, 0);
  const faulty = cyclesIn(left.filter(isFaulty));
  const hidden = headlines.slice(MOST_HEADLINES);
  return {
    standings,
    headlines: headlines.slice(0, MOST_HEADLINES),
    runs: all.filter((run) => kept.has(run)),
    moreHeadlines: hidden.length
      ? `${count(hidden.length, 'more finding')}: ${[...new Set(hidden.map(({ finding }) => finding.rule))].join(', ')}.`
      : undefined,
    moreRuns: left.length
      ? `${count(cyclesIn(left), 'more cycle')}, ${faulty ? number(faulty) : 'none'} with faults. Narrow with --task or --since, or see all with -o report.html.`
      : undefined,
  };
}

/** The verdict on a batch. */
export function verdictOn(
  { totals, firstDivergent }: Report,
  standings: Standing[],
): { outcome: Outcome; text: string } {
  if (standings.length === 0) return { outcome: 'unknown', text: 'No cycle to report on' };
  const faulty = standings.filter(isFaulty);
  if (faulty.length === 0) return { outcome: 'worked', text: 'No fault found' };
  const outcome = faulty.some((each) => each.outcome === 'error') ? 'error' : 'warning';
  if (!firstDivergent && faulty.every(({ faults }) => faults.length === 0))
    return { outcome, text: `The runner recorded ${count(faulty.length, 'failure')}, but the input does not show why` };
  const wasted = totals.wastedUsd ? `, ${dollars(totals.wastedUsd)} wasted` : '';
  return { outcome, text: `Faults in ${number(faulty.length)} of ${count(standings.length, 'cycle')}${wasted}` };
}

/** Where it began to go wrong. */
export function divergenceOf({ cycles, findings, firstDivergent }: Report): { id: string; facts: string } | undefined {
  const cycle = cycles.find(({ id }) => id === firstDivergent);
  const finding =
    cycle?.findings.find(isFault) ?? findings.find((each) => isFault(each) && each.cycles?.includes(cycle?.id ?? ''));
  if (!cycle || !finding) return undefined;
  const facts = [cycle.task && shortId(cycle.task), cycle.startedAt && minuteOf(cycle.startedAt), finding.rule];
  return { id: cycle.id, facts: facts.filter(Boolean).join(', ') };
}

export function describeDivergence(report: Report): string | undefined {
  const first = divergenceOf(report);
  return first && `First divergent cycle: ${shortId(first.id)} (${first.facts})`;
}
