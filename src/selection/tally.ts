import { groupBy } from '../util/group.ts';

/** The number of sessions in a window. */
export const WINDOW = 20;

/** How often each name occurs, the most frequent first. */
export const tally = (names: (string | undefined)[]): { name: string; count: number }[] =>
  [...groupBy(names, (name) => name)]
    .map(([name, like]) => ({ name, count: like.length }))
    .sort((a, b) => b.count - a.count);

/** Cuts a list into windows from its end, so that only the oldest can be short. */
export function windowsOf<Item>(items: Item[], size: number): Item[][] {
  const windows: Item[][] = [];
  for (let end = items.length; end > 0; end -= size) windows.push(items.slice(Math.max(end - size, 0), end));
  return windows.reverse();
}
