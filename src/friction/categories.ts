import { activityOf } from '../cycle/activity.ts';
import type { Act, Cycle } from '../cycle/cycle.ts';
import type { Selection } from '../selection/selections.ts';
import type { Friction } from './types.ts';

/** The first kind that a session did with success names it. */
const KINDS: [category: string, acts: Act[]][] = [
  ['pull request', ['pr']],
  ['code', ['edit', 'commit', 'push']],
  ['operations', ['operate']],
  ['bookkeeping', ['pr-update', 'transition', 'comment', 'ticket', 'task']],
  ['checks', ['test', 'build']],
  ['research', ['read', 'run', 'delegate']],
];

function derivedCategory(cycle: Cycle): string | undefined {
  if (!cycle.hasTranscript || activityOf(cycle) === 'idle') return undefined;
  const kind = KINDS.find(([, acts]) => acts.some((act) => cycle.done[act]));
  return kind?.[0] ?? (cycle.toolCalls === 0 && cycle.finalMessage ? 'conversation' : undefined);
}

export interface Categories {
  source: Friction['categorySource'];
  of: (selection: Selection) => string | undefined;
}

/** A runner's own names and derived ones do not compare, so the recorded ones stand unless most would be missing. */
export function categoriesOf(selections: Selection[]): Categories {
  const recorded = selections.filter(({ category }) => category).length;
  const onlyDerived = selections.filter(({ category, cycle }) => !category && derivedCategory(cycle)).length;
  if (onlyDerived > recorded) return { source: 'derived', of: ({ cycle }) => derivedCategory(cycle) };
  return { source: recorded ? 'recorded' : null, of: ({ category }) => category };
}
