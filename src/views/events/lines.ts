import { BOUNDARY_LABELS, clock, place, SYMBOLS } from '../../report/phrases.ts';
import type { Look } from '../../report/text/layout.ts';
import { columnsOf, fit } from '../columns.ts';
import type { TimelineEvent } from './show.ts';

const LABEL_WIDTH = 9;
/** A narrower terminal has no column for labels. */
const ROOMY = 100;
const NARROW_LABELS: Record<string, string> = { call: '', result: '└' };
/** Marks are abbreviated where they would leave an event's text less than this. */
const LEAST_TEXT = 16;
const SHORT_LABELS: Record<string, string> = {
  'stop-blocked': 'stop hook',
  compaction: 'compact',
  'runner-error': 'error',
};

/** The widths of the columns before an event's label. */
export interface Gutter {
  place: number;
  time: number;
}

export const placeOf = (event: Pick<TimelineEvent, 'line' | 'source'>): string =>
  event.source ? place(event) : `${event.line}`;

export function gutterOf(events: TimelineEvent[], { width }: Look, earlier?: Gutter): Gutter {
  return {
    place: events.reduce((most, event) => Math.max(most, placeOf(event).length), earlier?.place ?? 4),
    time: earlier?.time ?? (width >= 60 && events.some(({ time }) => time) ? 8 : 0),
  };
}

function labelOf({ kind, detail }: TimelineEvent): string {
  const label = kind === 'runner' ? (detail ?? kind) : kind;
  return SHORT_LABELS[label] ?? label;
}

/** `✖ test, hidden, recovered` */
export function describeFailure({ failure }: Pick<TimelineEvent, 'failure'>): string {
  if (!failure) return '';
  const facts = [failure.kind, failure.hidden && 'hidden', failure.recovered ? 'recovered' : 'not recovered'];
  return `${SYMBOLS.error} ${facts.filter(Boolean).join(', ')}`;
}

/** What stands before an event's text. `previous` tells whether a result needs to name its call. */
function leadOf(event: TimelineEvent, previous: TimelineEvent | undefined): string {
  const { kind, tool, detail, callLine, subAgent } = event;
  const apart =
    callLine !== undefined && (previous?.kind !== 'call' || previous.line !== callLine || previous.tool !== tool);
  return [
    subAgent && '↳',
    kind === 'call' && tool,
    apart && `(of ${tool} ${callLine})`,
    (kind === 'end' || kind === 'result') && detail && `${detail}${event.text && ':'}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export interface LineOptions {
  gutter: Gutter;
  look: Look;
  /** Texts keep their lines, and are not shortened. */
  full: boolean;
}

/** What stands around an event's text: its failure before it, and what it changed and its boundaries after. */
function marksOf(event: TimelineEvent, isTight: boolean): { trouble: string; effect: string; boundary: string } {
  const { failure, changes = [], boundaries } = event;
  const changed = isTight ? changes.at(-1)?.split(' ')[0] : changes.join(', ');
  const names = boundaries.map((name) => BOUNDARY_LABELS[name]);
  const trouble = isTight ? describeFailure(event).replace(', not recovered', '') : describeFailure(event);
  return {
    trouble: failure ? `${trouble}:` : '',
    effect: event.resultLine === null ? ' ⇒ no result' : changed ? ` ⇒ ${changed}` : '',
    boundary: names.length ? ` ◀ ${names.join(', ')}` : '',
  };
}

/** An event as one line, or in the full view as a line with its text below. */
export function eventLines(event: TimelineEvent, previous: TimelineEvent | undefined, options: LineOptions): string {
  const { gutter, look, full } = options;
  const { paint } = look;
  const { kind, failure } = event;
  const time = gutter.time ? ` ${clock(event.time).padEnd(gutter.time)} ` : '';
  const where = `${placeOf(event).padStart(gutter.place)} ${time}`;
  const label = look.width < ROOMY ? (NARROW_LABELS[kind] ?? `${labelOf(event)}:`) : labelOf(event).padEnd(LABEL_WIDTH);
  const lead = leadOf(event, previous);
  const text = (failure && !full ? failure.text : event.text) || (kind === 'result' ? '(no output)' : '');

  const roomBeside = (marks: object): number =>
    [where, label, lead, ...Object.values(marks)].reduce(
      (room, part) => room - (part ? columnsOf(part) + 1 : 0),
      look.width,
    );
  const roomy = marksOf(event, false);
  const marks = full || roomBeside(roomy) >= Math.min(LEAST_TEXT, text.length) ? roomy : marksOf(event, true);
  const room = roomBeside(marks);
  const isBelow = full && (text.includes('\n') || columnsOf(text) > room);
  const beside = isBelow ? '' : fit(text, Math.max(room, 1));

  const quiet = (kind === 'result' && !failure) || kind === 'thinking' || kind === 'harness' ? paint.dim : String;
  const parts: [string, (text: string) => string][] = [
    [where, paint.dim],
    [label, quiet],
    [lead, kind === 'call' ? paint.bold : paint.dim],
    [marks.trouble, paint[failure?.recovered ? 'warning' : 'error']],
    [beside, quiet],
    [marks.effect, paint[event.resultLine === null ? 'warning' : 'worked']],
    [marks.boundary, (each) => paint.bold(paint.info(each))],
  ];
  const line = parts
    .flatMap(([part, colour]) => (part ? colour(part) : []))
    .join(' ')
    .trimEnd();
  if (!isBelow) return line;
  // The bar keeps a text from passing for events.
  const bar = paint.dim(`${' '.repeat(gutter.place + 2)}│`);
  return [line, ...text.split('\n').map((each) => `${bar} ${each}`.trimEnd())].join('\n');
}
