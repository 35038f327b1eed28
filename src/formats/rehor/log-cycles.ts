import { clip } from '../../util/text.ts';
import type { EventBody } from '../emit.ts';
import type { Event, Position } from '../event.ts';
import type { Sink } from '../format.ts';
import { PHASE, ROUTINE, SHUTTING_DOWN, SLEEPING, STARTED, translate } from './log-messages.ts';

interface OpenCycle {
  start: Position;
  phase: number;
  /** By subject, so that what the runner says twice counts once. */
  events: Map<string, Event>;
}

/** Of tool calls only the last is kept: it is where a stuck session stood, and a log holds millions. */
function add({ events }: OpenCycle, body: EventBody, position: Position): void {
  const { kind } = body;
  const isSingle = kind === 'decision' || kind === 'end' || kind === 'heartbeat';
  const subject = kind === 'script' ? `script ${body.name}` : isSingle ? kind : `${kind} ${events.size}`;
  if (kind === 'heartbeat') events.delete(subject);
  // The first decision and ending stand. A script's later message has the detail.
  else if (isSingle && events.has(subject)) return;
  // The number is logged after the upload, which is no part of the cycle's time.
  events.set(subject, { ...position, ...body, ...(kind === 'identity' && { time: null }) });
}

/** Only the session's result shows that what the agent said last was its final word. */
function withFinalWord(events: Event[]): Event[] {
  const last = events.findLast(({ kind }) => kind === 'message' || kind === 'heartbeat');
  const end = events.find((event) => event.kind === 'end');
  if (last?.kind !== 'message' || end?.reason !== 'completed') return events;
  last.continues = false;
  // The runner's own test for an idle session.
  if (!last.text.includes('NO_WORK_FOUND')) return events;
  return [...events, { line: last.line, time: last.time, kind: 'recorded', status: 'idle', text: clip(last.text) }];
}

/** Whether a message is the next cycle's, which matters where lines are missing from a log. */
function opensNext(reached: number, phase: number): boolean {
  if (phase === reached) return phase === PHASE.opened || phase === PHASE.launched || phase === PHASE.stored;
  // A background task can still talk after the session's result.
  return phase < reached && !(phase === PHASE.session && reached === PHASE.ended);
}

/** Sorts the messages of one runner process into cycles. A cycle goes to the sink whole, as pods' lines interleave. */
export function createLogCycles(sink: Sink): { read(text: string, position: Position): void; end(): void } {
  let instance: string | undefined;
  let cycle: OpenCycle | undefined;
  let latest: Position | undefined;

  const isInSession = (): boolean => cycle?.phase === PHASE.launched || cycle?.phase === PHASE.session;

  function close(): void {
    if (!cycle) return;
    if (isInSession() && latest)
      add(cycle, { kind: 'recorded', status: 'running', text: 'the last that the log says of this session' }, latest);
    sink.select();
    sink.emit({ ...cycle.start, kind: 'identity', instance });
    for (const event of withFinalWord([...cycle.events.values()])) sink.emit(event);
    cycle = undefined;
  }

  /** The process ended or began anew, and took a running session with it. */
  function interrupt(events: EventBody[], position: Position): void {
    if (cycle && isInSession()) {
      for (const event of events) add(cycle, event, position);
      cycle.phase = PHASE.ended;
    }
    close();
  }

  function readOther(text: string, position: Position): void {
    const started = STARTED.exec(text);
    if (started) {
      const lost = clip(`the runner started again in mid-session: ${text}`);
      interrupt(
        [
          { kind: 'runner-error', code: 'process_lost', text: lost },
          { kind: 'end', reason: 'error', text: lost },
        ],
        { ...position, time: null },
      );
      instance = started[1] === '(none)' ? undefined : started[1];
    } else if (SHUTTING_DOWN.test(text)) interrupt([{ kind: 'end', reason: 'cancelled', text: clip(text) }], position);
    else if (SLEEPING.test(text)) close();
    else if (!ROUTINE.test(text)) sink.unknown('other log message');
  }

  return {
    read(text, position) {
      const message = translate(text);
      if (!message) return readOther(text, position);
      const { phase, events } = message;
      if (cycle && opensNext(cycle.phase, phase)) close();
      if (!cycle) {
        cycle = { start: position, phase, events: new Map() };
        const startsMidSession = phase > PHASE.launched && !events.some(({ kind }) => kind === 'decision');
        if (startsMidSession) add(cycle, { kind: 'decision', decision: 'start', text: clip(text) }, position);
      }
      for (const event of events) add(cycle, event, position);
      cycle.phase = Math.max(cycle.phase, phase);
      latest = position;
    },
    end: close,
  };
}
