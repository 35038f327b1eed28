import { sumCosts } from '../cycle/usage.ts';
import { groupBy } from '../util/group.ts';
import { count, dollars, minuteOf, number } from '../util/words.ts';
import { findingName, isFault, SYMBOLS, shortId } from './phrases.ts';
import type { CycleReport, Finding, Outcome, Report } from './report.ts';

/** Folds a report of many cycles, so that thousands read as easily as five. */

/** One finding across cycles, or the first of like findings in several. */
export interface Headline {
  finding: Finding;
  cycles: string[];
  wastedUsd: number;
}

/** Cycles of one task, next to each other in time, with the same outcome and findings. */
export interface Run {
  task: string | null;
  outcome: Outcome;
  findings: string;
  cycles: CycleReport[];
}

export interface Overview {
  headlines: Headline[];
  runs: Run[];
  /** What did not fit, in words. */
  moreHeadlines?: string;
  moreRuns?: string;
}

const MOST_HEADLINES = 8;
const MOST_RUNS = 30;

export const headlineOf = (finding: Finding): Headline => ({
  finding,
  cycles: finding.cycles ?? [],
  wastedUsd: finding.wastedUsd ?? 0,
});

/** The costliest first. */
function headlinesOf({ cycles, findings }: Report): Headline[] {
  const across = findings.filter(isFault).map(headlineOf);
  const own = cycles.flatMap((cycle) => cycle.findings.filter(isFault).map((finding) => ({ finding, id: cycle.id })));
  const folded = [...groupBy(own, ({ finding }) => findingName(finding)).values()].map((like) => {
    const { finding, id } = like[0] as (typeof like)[number];
    return {
      finding: { ...finding, evidence: finding.evidence.map((each) => (each.source ? each : { ...each, cycle: id })) },
      cycles: [...new Set(like.map((each) => each.id))],
      wastedUsd: like.reduce((sum, each) => sum + (each.finding.wastedUsd ?? 0), 0),
    };
  });
  const cents = ({ wastedUsd }: Headline): number => Math.round(wastedUsd * 100);
  const isError = ({ finding }: Headline): number => Number(finding.severity === 'error');
  return [...across, ...folded].sort((a, b) => cents(b) - cents(a) || isError(b) - isError(a));
}

function runsOf({ cycles, findings }: Report): Run[] {
  const across = new Map<string, Set<string>>();
  for (const { rule, cycles: ids = [] } of findings.filter(isFault)) {
    for (const id of ids) across.set(id, (across.get(id) ?? new Set()).add(rule));
  }
  const runs: Run[] = [];
  for (const cycle of [...groupBy(cycles, ({ task }) => task).values()].flat()) {
    const own = cycle.findings.filter(isFault).map(({ rule }) => rule);
    const names = [...new Set([...own, ...(across.get(cycle.id) ?? [])])].join(', ');
    const last = runs.at(-1);
    if (last && last.task === cycle.task && last.outcome === cycle.outcome && last.findings === names)
      last.cycles.push(cycle);
    else runs.push({ task: cycle.task, outcome: cycle.outcome, findings: names, cycles: [cycle] });
  }
  return runs;
}

export function overviewOf(report: Report): Overview {
  const headlines = headlinesOf(report);
  const all = runsOf(report);
  // Where not all fit, the runs with findings come before the healthy ones.
  const kept = new Set(all.toSorted((a, b) => Number(!a.findings) - Number(!b.findings)).slice(0, MOST_RUNS));
  const left = all.filter((run) => !kept.has(run));
  const cyclesIn = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.cycles.length, 0);
  const faulty = cyclesIn(left.filter((run) => run.findings));
  const hidden = headlines.slice(MOST_HEADLINES);
  return {
    headlines: headlines.slice(0, MOST_HEADLINES),
    runs: all.filter((run) => kept.has(run)),
    moreHeadlines: hidden.length
      ? `${count(hidden.length, 'more finding')}: ${[...new Set(hidden.map(({ finding }) => finding.rule))].join(', ')}.`
      : undefined,
    moreRuns: left.length
      ? `${count(cyclesIn(left), 'more cycle')}, ${faulty ? number(faulty) : 'none'} with findings. Narrow with --task or --since, or list all with --format ndjson.`
      : undefined,
  };
}

export const RUN_COLUMNS = ['task', 'cycles', 'started (UTC)', 'cost', 'outcome'];

export function runCells({ task, outcome, findings, cycles }: Run): string[] {
  const [first, last] = [cycles[0] as CycleReport, cycles.at(-1) as CycleReport];
  const numbered = /^\d+$/.test(first.id + last.id);
  const ids =
    cycles.length === 1
      ? shortId(first.id)
      : numbered
        ? `${first.id}–${last.id} (${cycles.length})`
        : `${shortId(first.id)} +${cycles.length - 1}`;
  const known = cycles.map(({ usage }) => usage.costUsd).filter((each) => each !== null);
  const spent = known.length ? dollars(sumCosts(known) ?? 0) : '';
  return [
    task ?? '(none)',
    ids,
    first.startedAt ? minuteOf(first.startedAt) : '',
    spent,
    `${SYMBOLS[outcome]} ${findings || outcome}`,
  ];
}

/** `cycles 1126, 1129 and 2 more · $0.78 wasted` */
export function headlineScope({ cycles, wastedUsd }: Headline): string {
  const shown = cycles.slice(0, 4).map(shortId).join(', ');
  const more = cycles.length > 4 ? ` and ${number(cycles.length - 4)} more` : '';
  return `${cycles.length === 1 ? 'cycle' : 'cycles'} ${shown}${more}${wastedUsd ? ` · ${dollars(wastedUsd)} wasted` : ''}`;
}

/** The verdict on a batch. */
export function describeDivergence({ cycles, findings, firstDivergent }: Report): string | undefined {
  const cycle = cycles.find(({ id }) => id === firstDivergent);
  const finding =
    cycle?.findings.find(isFault) ?? findings.find((each) => isFault(each) && each.cycles?.includes(cycle?.id ?? ''));
  if (!cycle || !finding) return undefined;
  const facts = [cycle.task, cycle.startedAt && `${minuteOf(cycle.startedAt)} UTC`, finding.rule]
    .filter(Boolean)
    .join(', ');
  return `First divergent cycle: ${cycle.id} (${facts})`;
}
