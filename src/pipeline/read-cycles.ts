import type { Settings } from '../config/settings.ts';
import type { Call, Cycle } from '../cycle/cycle.ts';
import type { Event } from '../formats/event.ts';
import type { Sink } from '../formats/format.ts';
import { ForeignInput, streamEvents } from '../formats/read.ts';
import type { Source } from '../input/source.ts';
import { drain } from '../util/drain.ts';
import { InputError, type Problem } from '../util/errors.ts';
import { count } from '../util/words.ts';
import { createParts } from './parts.ts';

/** All that one source holds. Plain data, so it can cross threads. */
export interface Reading {
  cycles: Cycle[];
  problems: Problem[];
  unknownRecords: Map<string, number>;
  /** No reader knows it. */
  foreign: boolean;
}

/** Sees each event as it is read. `part` is the index of its cycle in the file. */
export type Watcher = (event: Event, call: Call | undefined, part: number) => void;

const MOST_PROBLEMS = 100;
const MOST_UNKNOWN_TYPES = 100;

/** Reads one source, and pauses after each chunk. What cannot be read is among the problems, and what could is kept. */
export async function* streamCycles(
  source: Source,
  settings: Settings,
  watch?: Watcher,
): AsyncGenerator<void, Reading> {
  const parts = createParts(source.name, settings);
  const problems: Problem[] = [];
  const unknownRecords = new Map<string, number>();
  let damaged = 0;

  const problemAt = (line: number | null, message: string): Problem => ({ source: source.name, line, message });
  const sink: Sink = {
    select: parts.select,
    emit(event) {
      const { builder, index } = parts.current();
      const call = builder.add(event);
      if (call !== null) watch?.(event, call, index);
    },
    unknown(type) {
      const fits = type.length <= 80 && (unknownRecords.has(type) || unknownRecords.size < MOST_UNKNOWN_TYPES);
      const name = fits ? type : '(other)';
      unknownRecords.set(name, (unknownRecords.get(name) ?? 0) + 1);
    },
    problem(line, message) {
      if (++damaged <= MOST_PROBLEMS + 1) problems.push(problemAt(line, message));
    },
  };

  try {
    yield* streamEvents(source, { onFormat: (format) => Object.assign(parts, { format }), skim: settings.skim }, sink);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = problemAt(null, error.message);
    if (error instanceof ForeignInput)
      return { cycles: [], problems: [problem], unknownRecords: new Map(), foreign: true };
    problems.push(problem);
  }
  const overflow = damaged > MOST_PROBLEMS ? problems[MOST_PROBLEMS] : undefined;
  if (overflow) overflow.message = `${count(damaged - MOST_PROBLEMS, 'more line')} from here on could not be read`;

  const cycles = parts.finish();
  const foreign = cycles.length === 0 && !problems.some(({ line }) => line === null);
  if (foreign) problems.push(problemAt(null, `it holds ${parts.format} records, but no cycle or conversation`));
  return { cycles, problems, unknownRecords, foreign };
}

export const readCycles = (source: Source, settings: Settings, watch?: Watcher): Promise<Reading> =>
  drain(streamCycles(source, settings, watch));
