import { groupBy } from '../util/group.ts';
import type { Selection } from './selections.ts';

export interface Choice {
  name: string;
  value: string;
  selection: Selection;
}

/** Each decision that ought to vary, with every time that it was made. */
export const decisionsOf = (selections: Selection[]): Map<string, Choice[]> =>
  groupBy(
    selections.flatMap((selection) => [...selection.choices].map(([name, value]) => ({ name, value, selection }))),
    ({ name }) => name,
  );
