import { code, fenced, prose, table, tableRow } from '../../report/markdown/escape.ts';
import { BOUNDARY_LABELS, clock, titleOf } from '../../report/phrases.ts';
import { asJson, asNdjson } from '../../report/render.ts';
import { createLook, hang, type LookOptions } from '../../report/text/layout.ts';
import { describeFailure, eventLines, type Gutter, gutterOf, placeOf } from '../events/lines.ts';
import type { TimelineEvent } from '../events/show.ts';
import { verdictLines } from '../verdict.ts';
import type { Timeline, TimelineStream } from './timeline.ts';

type View = Omit<Timeline, 'events'>;

/** `page` is called for each page of events, and never with an empty one. */
interface Renderer {
  head: string;
  page(events: TimelineEvent[], isFirst: boolean): string;
  tail(isEmpty: boolean): string;
}

/** A pipe or a file has no edge, and a timeline gains from every column. */
const WIDTH_WITHOUT_TERMINAL = 160;
const NOTHING = 'No event matches.';

async function asText({ cycle, full }: View, options: LookOptions): Promise<Renderer> {
  const look = await createLook({ ...options, width: options.width ?? WIDTH_WITHOUT_TERMINAL });
  let gutter: Gutter | undefined;
  let previous: TimelineEvent | undefined;
  let day = cycle.startedAt?.slice(0, 10);
  return {
    head: [...hang('', titleOf(cycle), look, { paint: look.paint.bold }), ...verdictLines(cycle, look), '', ''].join(
      '\n',
    ),
    page(events) {
      gutter = gutterOf(events, look, gutter);
      let text = '';
      for (const event of events) {
        const today = event.time?.slice(0, 10) ?? day;
        if (today !== day) text += `${look.paint.dim(`${' '.repeat(gutter.place)}  ${today}`)}\n`;
        text += `${eventLines(event, previous, { gutter, look, full })}\n`;
        [day, previous] = [today, event];
      }
      return text;
    },
    tail: (isEmpty) => (isEmpty ? `${NOTHING}\n` : ''),
  };
}

function notesOn(event: TimelineEvent): string {
  const boundaries = event.boundaries.map((name) => `**${BOUNDARY_LABELS[name]}**`);
  const notes = [describeFailure(event), ...(event.changes ?? []), event.resultLine === null ? 'no result' : ''];
  return [...boundaries, ...notes.filter(Boolean).map(prose)].join(', ');
}

function asMarkdown({ cycle, full }: View): Renderer {
  const kindOf = ({ kind, detail, tool, subAgent }: TimelineEvent): string =>
    prose([subAgent && '↳', kind, tool, detail].filter(Boolean).join(' '));
  const cells = (event: TimelineEvent): string[] => [prose(placeOf(event)), clock(event.time), kindOf(event)];
  const row = (event: TimelineEvent): string =>
    `${tableRow([...cells(event), code(event.failure?.text ?? event.text), notesOn(event)])}\n`;
  const section = (event: TimelineEvent): string =>
    `Line ${[...cells(event), notesOn(event)].filter(Boolean).join(' · ')}\n\n${event.text && `${fenced(event.text)}\n\n`}`;
  const columns = full ? '' : `${table(['Line', 'Time (UTC)', 'Event', 'Text', 'Notes'], [])}\n`;
  return {
    head: `## ${prose(titleOf(cycle))}\n\n`,
    page: (events, isFirst) => (isFirst ? columns : '') + events.map(full ? section : row).join(''),
    tail: (isEmpty) => (isEmpty ? `${NOTHING}\n` : ''),
  };
}

const RENDERERS = {
  text: asText,
  json: (view: View): Renderer => ({
    head: asJson({ ...view, events: [] }).replace(/\]\n\}\n$/, ''),
    page: (events, isFirst) => (isFirst ? '' : ',') + events.map((event) => `\n    ${JSON.stringify(event)}`).join(','),
    tail: (isEmpty) => `${isEmpty ? '' : '\n  '}]\n}\n`,
  }),
  ndjson: (): Renderer => ({ head: '', page: asNdjson, tail: () => '' }),
  markdown: asMarkdown,
};

export type TimelineFormat = keyof typeof RENDERERS;

/** The text of a timeline, in pieces as its pages come. */
export async function* renderTimelineStream(
  { pages, ...view }: TimelineStream,
  format: TimelineFormat = 'text',
  options: LookOptions = {},
): AsyncGenerator<string> {
  const renderer = await RENDERERS[format](view, options);
  let isEmpty = true;
  yield renderer.head;
  for await (const events of pages) {
    if (events.length === 0) continue;
    yield renderer.page(events, isEmpty);
    isEmpty = false;
  }
  yield renderer.tail(isEmpty);
}

export async function renderTimeline(
  { events, ...view }: Timeline,
  format: TimelineFormat = 'text',
  options: LookOptions = {},
): Promise<string> {
  let text = '';
  for await (const piece of renderTimelineStream({ ...view, pages: [events] }, format, options)) text += piece;
  return text;
}
