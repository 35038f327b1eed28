import type { Settings } from '../config/settings.ts';
import { type Builder, createBuilder, type Tools } from '../cycle/builder.ts';
import { createWorkflow } from '../cycle/calls/workflow.ts';
import type { Cycle, Session } from '../cycle/cycle.ts';
import { createPricing } from '../cycle/prices.ts';
import { observeSession } from '../rules/run.ts';
import { memoizeByObject } from '../util/memoize.ts';

interface Part {
  builder: Builder;
  index: number;
}

/** The cycles of one source, while it is read. */
export interface Parts {
  /** Set before the first event. */
  format: string;
  /** See `Sink.select`. */
  select(key?: string): void;
  current(): Part;
  finish(): Cycle[];
}

const toolsFor = memoizeByObject(
  (settings: Settings): Tools => ({ workflow: createWorkflow(settings), costOf: createPricing(settings.prices) }),
);

/** Runs the rules that need the calls, then lets the calls go. */
function toCycle(session: Session, settings: Settings, now: number | null, part: number): Cycle {
  session.now = now;
  session.part = part;
  session.observed = observeSession(session, settings);
  // In place, because a copy of an object this wide is slow to make and to read.
  return Object.assign(session, { calls: [], requests: [], closingText: '' });
}

export function createParts(source: string, settings: Settings): Parts {
  const open = new Map<string | undefined, Part>();
  const sessions: Session[] = [];
  let opened = 0;
  let current: Part | undefined;

  function close(key: string | undefined): void {
    const part = open.get(key);
    if (part) sessions[part.index] = part.builder.finish(parts.format);
    open.delete(key);
  }

  function select(key?: string): Part {
    // A builder weighs many times what its cycle does, and a runner's log holds tens of thousands.
    close(undefined);
    current = open.get(key) ?? { builder: createBuilder(source, toolsFor(settings)), index: opened++ };
    open.set(key, current);
    return current;
  }

  const parts: Parts = {
    format: '',
    select,
    current: () => current ?? select(''),
    finish() {
      for (const key of open.keys()) close(key);
      const newest = sessions.reduce((time, { now }) => Math.max(time, now ?? time), -Infinity);
      return sessions.map((session, part) => toCycle(session, settings, newest === -Infinity ? null : newest, part));
    },
  };
  return parts;
}
