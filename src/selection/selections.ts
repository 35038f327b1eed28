import { isSession } from '../cycle/activity.ts';
import type { Cycle, Mark } from '../cycle/cycle.ts';
import { agentOf, factsOf } from '../cycle/runs.ts';
import { groupBy } from '../util/group.ts';

/** What a session was told to do and what it did, as far as its runner recorded that. */
export interface Selection {
  cycle: Cycle;
  category?: string;
  recommended?: string;
  pivotReason?: string;
  choices: Map<string, string>;
  /** The last record that tells of it. */
  mark?: Mark;
}

/** Labels that say that no work was chosen. */
const NO_CATEGORY = /^(?:|unknown|none|no-?op(?:[-_].*)?)$/i;

/** A runner may state the recommendation first and the category later, so the last word on each stands. */
export function selectionOf(cycle: Cycle): Selection {
  const facts = factsOf(cycle, 'selection');
  const last = (field: 'category' | 'recommended' | 'pivotReason'): string | undefined =>
    facts.findLast((fact) => fact[field]?.trim())?.[field]?.trim();
  const kind = (name = ''): string | undefined => (NO_CATEGORY.test(name) ? undefined : name);
  return {
    cycle,
    category: kind(last('category')),
    recommended: kind(last('recommended')),
    pivotReason: last('pivotReason'),
    choices: new Map(facts.flatMap(({ choices = {} }) => Object.entries(choices))),
    mark: facts.findLast(({ category }) => category) ?? facts.at(-1),
  };
}

/** One selector serves every repository, and its records lie together wherever the transcripts are. */
const selectorOf = (cycle: Cycle): string =>
  agentOf({ ...cycle, repository: undefined, source: cycle.runner[0]?.source ?? cycle.source });

/** The sessions of each agent that records its selections, in time order. */
export function selectionsByAgent(cycles: Cycle[]): Selection[][] {
  const selects = (cycle: Cycle): boolean => cycle.runner.some(({ kind }) => kind === 'selection');
  if (!cycles.some(selects)) return [];
  return [...groupBy(cycles.filter(isSession), selectorOf).values()]
    .filter((own) => own.some(selects))
    .map((own) => own.map(selectionOf));
}

/** ` of bob`, where the agent has a name. */
export const ofAgent = ([first]: Selection[]): string => (first?.cycle.instance ? ` of ${first.cycle.instance}` : '');

export const cyclesOf = (selections: Selection[]): Cycle[] => selections.map(({ cycle }) => cycle);

/** The first and the last of some selections, as evidence. */
export const endsOf = (selections: Selection[]): (Mark | undefined)[] => [selections[0]?.mark, selections.at(-1)?.mark];
