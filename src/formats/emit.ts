import type { Event, Position } from './event.ts';
import type { Sink } from './format.ts';

type Unplaced<Each> = Each extends Position ? Omit<Each, keyof Position> : never;

/** An event without its line and time. */
export type EventBody = Unplaced<Event>;
export type Emit = (body: EventBody) => void;

/** Emits events that all stand at one place. */
export const emitAt =
  (sink: Sink, line: number, time: number | null): Emit =>
  (body) =>
    sink.emit({ line, time, ...body });

/** Marks the start of a session whose producer does not print what the agent was asked. */
export const UNSEEN_PROMPT: EventBody = { kind: 'prompt', byHarness: true, text: '(the prompt is not in this format)' };
