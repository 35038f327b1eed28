import type { Selection } from './selections.ts';

export interface Pivots {
  /** The sessions that record both what was recommended and what was done. */
  compared: Selection[];
  pivots: Selection[];
  /** The pivots for which no reason is on record. */
  unexplained: Selection[];
}

export const isPivot = ({ category, recommended }: Selection): boolean =>
  category?.toLowerCase() !== recommended?.toLowerCase();

export function pivotsOf(selections: Selection[]): Pivots {
  const compared = selections.filter(({ category, recommended }) => category && recommended);
  const pivots = compared.filter(isPivot);
  return { compared, pivots, unexplained: pivots.filter(({ pivotReason }) => !pivotReason) };
}
