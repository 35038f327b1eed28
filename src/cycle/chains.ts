import { groupBy } from '../util/group.ts';
import { agentOf, factsOf, type Run } from './runs.ts';

/** Sessions that start each other. `repeatsFrom` is the index of the first that only goes round again. */
export interface Chain {
  runs: Run[];
  repeatsFrom: number;
}

/** How far back a circle is looked for, and the most agents in one that is only inferred. */
const MOST_ANCESTORS = 32;
const MOST_IN_TURN = 3;

interface Link {
  run: Run;
  parent: Link | undefined;
  root: Run;
  /** How often its agent has run on the way here, this run included. */
  visits: number;
}

function visitsOf(run: Run, parent: Link | undefined): number {
  let ancestor = parent;
  for (let depth = 0; ancestor && depth < MOST_ANCESTORS; depth++, ancestor = ancestor.parent) {
    if (ancestor.run.cycle.instance === run.cycle.instance) return ancestor.visits + 1;
  }
  return 1;
}

/** Chains of `trigger` records that come to one agent at least `visits` times. */
export function statedCircles(runs: Run[], visits: number): Chain[] {
  const byCycle = new Map<string | undefined, Link>();
  const latest = new Map<string | undefined, Link>();
  const links = runs.map((run) => {
    const { cycleId, instance } = run.cycle;
    const trigger = factsOf(run.cycle, 'trigger')[0];
    const parent = byCycle.get(trigger?.byCycle) ?? latest.get(trigger?.byInstance);
    const link = { run, parent, root: parent?.root ?? run, visits: visitsOf(run, parent) };
    if (cycleId) byCycle.set(cycleId, link);
    if (instance) latest.set(instance, link);
    return link;
  });
  return [...groupBy(links, ({ root }) => root).values()]
    .filter((tree) => tree.some((link) => link.visits >= visits && link.run.cycle.instance))
    .map((tree) => ({ runs: tree.map(({ run }) => run), repeatsFrom: tree.findIndex((link) => link.visits > 1) }));
}

/** What a session was given, so that a repeat can be told from new work. */
const errandOf = ({ cycle }: Run): string | undefined => {
  const work = cycle.task ?? cycle.prompt?.digest;
  return work === undefined ? undefined : `${agentOf(cycle)}\n${work}`;
};

/** Stretches in which each session starts as the last ends, with the errand of the one `period` places before. */
function repeatsOf(runs: Run[], period: number, gap: number): Run[][] {
  const errands = runs.map(errandOf);
  const stretches: Run[][] = [];
  let from = 0;
  for (let at = 1; at <= runs.length; at++) {
    const pause = (runs[at]?.start ?? Infinity) - (runs[at - 1]?.end ?? 0);
    const follows = pause >= 0 && pause <= gap && errands[at] !== undefined;
    if (follows && (at - from < period || errands[at] === errands[at - period])) continue;
    stretches.push(runs.slice(from, at));
    from = follows ? at - period + 1 : at;
  }
  return stretches;
}

/** Chains that no record states: one errand, or a few in turn, again and again with no pause. */
export function inferredChains(runs: Run[], length: number, gap: number): Chain[] {
  const chains: Chain[] = [];
  const explained = new Set<Run>();
  for (const own of groupBy(runs, ({ cycle }) => cycle.task ?? agentOf(cycle)).values()) {
    for (let period = 1; period <= MOST_IN_TURN; period++) {
      for (const stretch of repeatsOf(own, period, gap)) {
        if (stretch.length < Math.max(length, 3 * period) || stretch.some((run) => explained.has(run))) continue;
        for (const run of stretch) explained.add(run);
        chains.push({ runs: stretch, repeatsFrom: period });
      }
    }
  }
  return chains;
}
