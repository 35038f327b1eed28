import type { Settings } from '../config/settings.ts';
import { type Builder, createBuilder, type Tools } from '../cycle/builder.ts';
import { createWorkflow } from '../cycle/calls/workflow.ts';
import type { Call, Cycle, Session } from '../cycle/cycle.ts';
import { createPricing } from '../cycle/prices.ts';
import type { Event } from '../formats/event.ts';
import { ForeignInput, readEvents } from '../formats/read.ts';
import type { Source } from '../input/source.ts';
import { observeSession } from '../rules/run.ts';
import { InputError, type Problem } from '../util/errors.ts';
import { count } from '../util/words.ts';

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

const toolsBySettings = new WeakMap<Settings, Tools>();

function toolsFor(settings: Settings): Tools {
  const tools = toolsBySettings.get(settings) ?? {
    workflow: createWorkflow(settings),
    costOf: createPricing(settings.prices),
  };
  toolsBySettings.set(settings, tools);
  return tools;
}

/** Runs the rules that need the calls, then lets the calls go. */
function toCycle(session: Session, settings: Settings, now: number | null, part: number): Cycle {
  const { calls: _calls, requests: _requests, closingText: _text, lastPromptLine: _line, ...cycle } = session;
  return { ...cycle, now, part, observed: observeSession(session, settings) };
}

/** Reads one source to its end. What cannot be read is among the problems, and what could is kept. */
export async function readCycles(source: Source, settings: Settings, watch?: Watcher): Promise<Reading> {
  const reading: Reading = { cycles: [], problems: [], unknownRecords: new Map(), foreign: false };
  const builders = new Map<string, { builder: Builder; part: number }>();
  let current: { builder: Builder; part: number } | undefined;
  let damaged = 0;
  let format = '';

  const report = (line: number | null, message: string): void =>
    void reading.problems.push({ source: source.name, line, message });

  function select(key: string): { builder: Builder; part: number } {
    current = builders.get(key) ?? { builder: createBuilder(source.name, toolsFor(settings)), part: builders.size };
    builders.set(key, current);
    return current;
  }

  try {
    await readEvents(
      source,
      { onFormat: (name) => (format = name), skim: settings.skim },
      {
        select,
        emit(event) {
          const { builder, part } = current ?? select('');
          const call = builder.add(event);
          if (call !== null) watch?.(event, call, part);
        },
        unknown(type) {
          const { unknownRecords: counts } = reading;
          const name = type.length <= 80 && (counts.has(type) || counts.size < MOST_UNKNOWN_TYPES) ? type : '(other)';
          counts.set(name, (counts.get(name) ?? 0) + 1);
        },
        problem(line, message) {
          if (++damaged <= MOST_PROBLEMS) report(line, message);
          else if (damaged === MOST_PROBLEMS + 1) report(line, '');
        },
      },
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error instanceof ForeignInput) {
      const message = error.message;
      return {
        cycles: [],
        problems: [{ source: source.name, line: null, message }],
        unknownRecords: new Map(),
        foreign: true,
      };
    }
    report(null, error.message);
  }
  const overflow = damaged > MOST_PROBLEMS ? reading.problems[MOST_PROBLEMS] : undefined;
  if (overflow) overflow.message = `${count(damaged - MOST_PROBLEMS, 'more line')} from here on could not be read`;
  if (builders.size === 0 && !reading.problems.some(({ line }) => line === null)) {
    report(null, `it holds ${format} records, but no cycle or conversation`);
    reading.foreign = true;
  }

  const sessions = [...builders.values()].map(({ builder }) => builder.finish(format));
  const now = sessions.reduce<number | null>(
    (newest, { now }) => (now === null ? newest : Math.max(newest ?? now, now)),
    null,
  );
  reading.cycles = sessions.map((session, part) => toCycle(session, settings, now, part));
  return reading;
}
