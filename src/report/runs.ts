import { groupBy } from '../util/group.ts';
import { count, minuteOf, number } from '../util/words.ts';
import { cost } from './figures.ts';
import { SYMBOLS, shortId } from './phrases.ts';
import type { CycleReport, Outcome } from './report.ts';
import { isFaulty, OUTCOMES, type Standing, spentOn } from './standing.ts';

/** Cycles of one task, next to each other in time, with the same outcome and findings. */
export interface Run {
  /** Or, for sessions that no runner gave a task, where they were: `in storefront`. */
  task: string | null;
  outcome: Outcome;
  findings: string;
  cycles: CycleReport[];
}

const isUnassigned = ({ task, boundaries }: CycleReport): boolean =>
  !task && !boundaries.preflight && !boundaries.decision && !boundaries.working;

/** Returns a function that names a cycle's task, else its repository, else the folder that sets it apart. */
export function createLabeller(cycles: CycleReport[]): (cycle: CycleReport) => string | null {
  const foldersOf = ({ source }: CycleReport): string[] => source.split(/[/\\!]/).slice(0, -1);
  const [first = [], ...others] = cycles.filter(isUnassigned).map(foldersOf);
  const shared = others.reduce((depth, path) => {
    const parts = first.slice(0, depth).findIndex((folder, at) => folder !== path[at]);
    return parts < 0 ? depth : parts;
  }, first.length);
  return (cycle) => {
    if (!isUnassigned(cycle)) return cycle.task && shortId(cycle.task);
    const where = cycle.repository ?? foldersOf(cycle)[shared];
    return where ? `in ${where}` : null;
  };
}

/** The order of healthy sessions without a task tells nothing, so they all fold into one run. */
function fold(task: string | null, standings: Standing[]): Run[] {
  const runs: Run[] = [];
  let healthy: Run | undefined;
  for (const { cycle, outcome, faults } of standings) {
    const findings = [...new Set(faults.map(({ rule }) => rule))].join(', ');
    const isLoose = isUnassigned(cycle) && !isFaulty({ outcome });
    const last = runs.at(-1);
    const like = isLoose
      ? healthy
      : last !== healthy && last?.outcome === outcome && last.findings === findings && last;
    if (like) like.cycles.push(cycle);
    else runs.push({ task, outcome, findings, cycles: [cycle] });
    if (isLoose) healthy ??= runs.at(-1);
  }
  return runs;
}

/** In time order, with the runs of one task kept together. */
export function runsOf(standings: Standing[]): Run[] {
  const cycles = standings.map(({ cycle }) => cycle);
  const labelOf = createLabeller(cycles);
  const position = new Map(cycles.map((cycle, at) => [cycle, at]));
  const startOf = ([run]: Run[]): number => position.get(run?.cycles[0] as CycleReport) ?? 0;
  return [...groupBy(standings, ({ cycle }) => cycle.task ?? labelOf(cycle)).entries()]
    .flatMap(([key, own]) => {
      const runs = fold(labelOf(own[0]?.cycle as CycleReport), own);
      return key === null ? runs.map((run) => [run]) : [runs];
    })
    .sort((a, b) => startOf(a) - startOf(b))
    .flat();
}

export const RUN_COLUMNS = ['task', 'cycles', 'started (UTC)', 'cost', 'outcome'];

function nameCycles(cycles: CycleReport[]): string {
  const [first = '', last = ''] = [cycles[0]?.id, cycles.at(-1)?.id];
  if (cycles.length === 1) return shortId(first);
  if (!/^\d+$/.test(first + last)) return count(cycles.length, 'cycle');
  return cycles.length === 2 ? `${first}, ${last}` : `${first}–${last} (${number(cycles.length)})`;
}

function describeOutcome({ outcome, findings, cycles }: Run): string {
  const counts = groupBy(cycles, (cycle) => cycle.outcome);
  if (findings || counts.size === 1) return `${SYMBOLS[outcome]} ${findings || outcome}`;
  const present = OUTCOMES.filter((each) => counts.has(each));
  const parts = present.map((each) => `${number(counts.get(each)?.length ?? 0)} ${each}`);
  return `${SYMBOLS[present[0] ?? outcome]} ${parts.join(', ')}`;
}

export function runCells(run: Run): string[] {
  const startedAt = run.cycles[0]?.startedAt;
  return [
    run.task ?? '(none)',
    nameCycles(run.cycles),
    startedAt ? minuteOf(startedAt) : '',
    cost(spentOn(run.cycles)) ?? '',
    describeOutcome(run),
  ];
}
