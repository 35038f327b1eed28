import type { BoundaryName, Call, Failure, Mark } from '../../cycle/cycle.ts';
import type { EventOf } from '../../formats/event.ts';
import { detach } from '../../util/text.ts';

/** `harness` is text that the tooling put in the user's place, and `runner` what the runner around a session says. */
export const EVENT_KINDS = [
  'preflight',
  'prompt',
  'harness',
  'thinking',
  'message',
  'call',
  'result',
  'api-error',
  'stop-blocked',
  'interrupt',
  'compaction',
  'end',
  'runner',
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

/** An event with what the cycle made of it. It is not yet redacted. */
export interface Moment extends Mark {
  kind: EventKind;
  boundaries: BoundaryName[];
  /** Which of a runner's facts it is, or why a session ended. */
  detail?: string;
  /** What a runner's fact comes to, apart from the words of its record. */
  gist?: string;
  /** On a call and its result. */
  tool?: string;
  call?: Call;
  /** A call's own event, while its input is needed. */
  request?: EventOf<'call'>;
  cwd?: string;
  /** The lines that an edit adds and removes. */
  size?: string;
  failure?: Failure;
  subAgent?: string;
}

export const isAt = (a: Pick<Mark, 'source' | 'line'>, b: Pick<Mark, 'source' | 'line'>): boolean =>
  a.line === b.line && a.source === b.source;

/** Whether a call's text says what it does, so that its input is only for the full view. */
export const isDescribed = ({ use }: EventOf<'call'>): boolean => /^(?:shell|edit|read|delegate)$/.test(use.type);

/** The start of a text. It never ends inside a word, so that redaction sees a secret whole. */
export function startOf(text: string, length: number): string {
  const rest = text.slice(length).search(/\s/);
  return rest < 0 ? text : detach(`${text.slice(0, length + rest)} …`);
}

/** A moment that is cheap to keep. */
export function abridge(moment: Moment, length: number): Moment {
  const request = moment.request && isDescribed(moment.request) ? undefined : moment.request;
  return { ...moment, text: startOf(moment.text.trimStart(), length), request };
}
