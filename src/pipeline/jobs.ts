import type { Settings } from '../config/settings.ts';
import type { Source } from '../input/source.ts';
import { findKnownValues } from '../redact/known-values.ts';
import type { KnownValue } from '../redact/redactor.ts';
import { InputError } from '../util/errors.ts';
import { type Reading, readCycles } from './read-cycles.ts';

export interface Item {
  source: Source;
  words?: string[];
}

async function lookUp({ source, words }: Item, settings: Settings): Promise<KnownValue[]> {
  try {
    return await findKnownValues(source, settings.redaction, words);
  } catch (error) {
    // The first reading of this source has reported why it cannot be read.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** The work that is done once for each source, on any thread. */
const JOBS = {
  read: ({ source }: Item, settings: Settings): Promise<Reading> => readCycles(source, settings),
  lookUp,
};

export type JobName = keyof typeof JOBS;
export type ResultOf<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

export interface Batch {
  job: JobName;
  items: Item[];
  settings: Settings;
}

export async function runBatch({ job, items, settings }: Batch): Promise<unknown[]> {
  const results: unknown[] = [];
  for (const item of items) results.push(await JOBS[job](item, settings));
  return results;
}
