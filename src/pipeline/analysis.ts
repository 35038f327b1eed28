import type { Config, Settings } from '../config/settings.ts';
import type { Cycle } from '../cycle/cycle.ts';
import { type DiscoverOptions, discover } from '../input/discover.ts';
import { MB } from '../input/limits.ts';
import type { Source } from '../input/source.ts';
import { copiesAmong, withoutCopies } from '../join/copies.ts';
import { joinCycles } from '../join/join.ts';
import { type Observed, observeAcross, observeCycle } from '../rules/run.ts';
import type { Problem } from '../util/errors.ts';
import { createFilter, type Filters } from './filters.ts';
import { notesOn } from './notes.ts';
import { createPool, type Pool } from './pool.ts';

export interface Options extends DiscoverOptions, Filters, Pick<Settings, 'expect' | 'unattended'> {
  config?: Config;
  /** On unless it is false. */
  redact?: boolean;
  /** By default, as many as there are cores and as the input pays for. */
  threads?: number;
  /** Also gives the transcripts that only repeat another. `inspect` does so unless this is false. */
  listCopies?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** All that is known about the inputs. None of it is redacted, so none of it may be shown as it is. */
export interface Analysis {
  /** Those that the filters let through, in time order. */
  cycles: Cycle[];
  /** Those that repeat another transcript, and so add nothing to a total. */
  copies: Set<Cycle>;
  observed: Map<Cycle, Observed[]>;
  across: Observed[];
  problems: Problem[];
  /** An input could not be read, as opposed to a line of one or a stranger's file in a folder. */
  failed: boolean;
  unknownRecords: Map<string, number>;
  notes: string[];
  sources: Source[];
  settings: Settings;
  redact: boolean;
  pool: Pool;
}

/** On less input, `JSON.parse` is done before the skimming code is compiled. */
const SKIMMING_PAYS_FROM = 8 * MB;

/** Reads and judges the inputs, and hands the result to `use` while they can still be read again. */
export async function analyse<Result>(
  inputs: string[],
  options: Options,
  use: (analysis: Analysis) => Promise<Result>,
): Promise<Result> {
  const matches = createFilter(options);
  const discovery = await discover(inputs, options);
  const { sources, notes, size } = discovery;
  const { config, expect, unattended } = options;
  const settings: Settings = { ...config, expect, unattended, skim: size > SKIMMING_PAYS_FROM };
  const pool = createPool(settings, options.threads);
  try {
    let done = 0;
    const readings = await pool.run(
      'read',
      sources.map((source) => ({ source })),
      ({ length }) => {
        done += length;
        options.onProgress?.(done, sources.length);
      },
    );
    const unknownRecords = new Map<string, number>();
    for (const [type, count] of readings.flatMap((reading) => [...reading.unknownRecords])) {
      unknownRecords.set(type, (unknownRecords.get(type) ?? 0) + count);
    }
    const unread = readings.some(
      ({ problems, foreign }, index) =>
        problems.some(({ line }) => line === null) && (!foreign || sources[index]?.named),
    );

    const all = joinCycles(readings.flatMap((reading) => reading.cycles));
    const matching = all.filter(matches);
    const copies = copiesAmong(matching);
    const cycles = options.listCopies ? matching : withoutCopies(matching, copies);
    const observed = new Map(cycles.map((cycle) => [cycle, observeCycle(cycle, settings)]));
    // Rules see every cycle, so that a filter narrows the report and never changes what it says.
    const across = observeAcross(withoutCopies(all), settings).filter((each) =>
      each.cycles?.some((cycle) => observed.has(cycle)),
    );
    return await use({
      cycles,
      copies,
      observed,
      across,
      problems: [...discovery.problems, ...readings.flatMap((reading) => reading.problems)],
      failed: unread || discovery.problems.length > 0 || all.length === 0,
      unknownRecords,
      notes: [...notes, ...notesOn(all, matching, copies)],
      sources,
      settings,
      redact: options.redact !== false,
      pool,
    });
  } finally {
    await pool.close();
    discovery.close();
  }
}
