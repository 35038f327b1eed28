import type { Problem } from '../util/errors.ts';
import type { Reason, Selector } from './select.ts';
import type { Source } from './source.ts';
import type { Spool } from './spool.ts';
import { describeError } from './system-error.ts';

/** What is shared while the inputs of one run are turned into sources. */
export interface Search {
  sources: Source[];
  problems: Problem[];
  notes: Set<string>;
  passedOver: Map<string, Reason>;
  /** Files, folders and downloads met so far, by what identifies them. A file has its source here. */
  seen: Map<string, Source | undefined>;
  select: Selector;
  spool: Spool;
}

/** Runs one input's part of a search, so that its failure is named and the others go on. */
export async function attempt(search: Search, source: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    search.problems.push({ source, line: null, message: describeError(error) });
  }
}

/** By code unit, which unlike a locale is the same everywhere. */
export const byName = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
