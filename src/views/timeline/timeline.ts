import type { Cycle } from '../../cycle/cycle.ts';
import { type Analysis, analyse, type Options } from '../../pipeline/analysis.ts';
import { createScreen, type Screen } from '../../pipeline/screen.ts';
import { count } from '../../util/words.ts';
import { abridge, type Moment } from '../events/moment.ts';
import { replay } from '../events/replay.ts';
import { summaryText, type TimelineEvent, textAround, toEvent, wholeText } from '../events/show.ts';
import { type CycleView, type Focus, focusOn, viewOf } from '../focus.ts';
import { lookUp, screened } from '../screened.ts';
import { createEventFilter, type EventFilter, type EventFilters } from './filter.ts';

export interface TimelineOptions extends Options, EventFilters {
  /** Whole texts, with their lines. */
  full?: boolean;
}

export interface Timeline extends CycleView {
  full: boolean;
  events: TimelineEvent[];
}

/** A timeline whose events come in pages, which can be read once. */
export interface TimelineStream extends Omit<Timeline, 'events'> {
  pages: AsyncIterable<TimelineEvent[]>;
}

// Each page is one reading of the source, since only its end tells which failures were recovered. Sizes are in
// characters. The first page is small, to come soon, but its lines fill a pipe, so that `| head` ends the run.
const FIRST_PAGE = 1_500_000;
const PAGE = 32_000_000;
const SIZE_OF_MOMENT = 500;
/** Enough for a summary, and for what redaction needs to see after it. */
const KEPT_LENGTH = 600;
const EVENTS_AT_ONCE = 500;

const sizeOf = ({ text, request }: Moment): number =>
  SIZE_OF_MOMENT + text.length + (request ? JSON.stringify(request.input).length : 0);

async function* pagesOfMoments(focus: Focus, matches: EventFilter, options: TimelineOptions): AsyncGenerator<Moment[]> {
  let shown = 0;
  for (let size = FIRST_PAGE, all = Infinity; shown < all; size = PAGE) {
    const page: Moment[] = [];
    let room = size;
    all = 0;
    await replay(focus, (moment) => {
      if (!matches(moment, false) || all++ < shown || room <= 0) return;
      const kept = options.full || options.grep ? moment : abridge(moment, KEPT_LENGTH);
      room -= sizeOf(kept);
      page.push(kept);
    });
    shown += page.length;
    yield page.filter((moment) => matches(moment, true));
  }
}

/** A search reads the masked text, so that it cannot confirm a secret. */
function show(moment: Moment, cycle: Cycle, { full, grep }: TimelineOptions, screen: Screen): TimelineEvent[] {
  const whole = full || grep ? wholeText(moment, screen) : '';
  const event = toEvent(moment, full ? whole : summaryText(moment, cycle, screen), cycle, screen);
  if (!grep) return [event];
  const sought = grep.toLowerCase();
  const at = whole.toLowerCase().indexOf(sought);
  if (at >= 0 && !full) event.text = textAround(whole, at);
  if (at >= 0 && event.failure && !full) event.failure.text = event.text;
  return at >= 0 || `${event.tool ?? ''} ${event.text}`.toLowerCase().includes(sought) ? [event] : [];
}

async function* pagesOf(
  pages: AsyncIterable<Moment[]>,
  focus: Focus,
  options: TimelineOptions,
  screen: Screen,
): AsyncGenerator<TimelineEvent[]> {
  const showing = (moments: Moment[]) => (through: Screen) =>
    moments.flatMap((moment) => show(moment, focus.cycle, options, through));
  let isFirst = true;
  for await (const moments of pages) {
    // Only the first page is worth looking up by its words.
    if (isFirst) yield await screened([focus], screen, showing(moments));
    else await lookUp([focus], screen, 'all');
    while (!isFirst && moments.length > 0) yield showing(moments.splice(0, EVENTS_AT_ONCE))(screen);
    isFirst = false;
  }
}

function noteSubAgents({ cycle }: Focus): string[] {
  const files = cycle.subAgents.filter(({ source }) => source !== cycle.source);
  const told = `The events of ${count(files.length, 'sub-agent')} are in other files, such as ${files[0]?.source}.`;
  return files.length > 0 ? [told] : [];
}

export async function timelineOf(analysis: Analysis, options: TimelineOptions): Promise<TimelineStream> {
  const focus = await focusOn(analysis);
  const matches = createEventFilter(options, focus.cycle.source);
  const screen = await createScreen(focus, new Map());
  const noted = { ...focus, notes: [...focus.notes, ...noteSubAgents(focus)] };
  const view = await screened([focus], screen, (through) => viewOf(noted, through));
  return {
    ...view,
    full: options.full === true,
    pages: pagesOf(pagesOfMoments(focus, matches, options), focus, options, screen),
  };
}

/** Hands `use` the timeline of one cycle while its inputs are open. Memory does not grow with the size of the texts. */
export const streamTimeline = <Result>(
  inputs: string[],
  options: TimelineOptions,
  use: (timeline: TimelineStream) => Promise<Result>,
): Promise<Result> => analyse(inputs, options, async (analysis) => use(await timelineOf(analysis, options)));

/** The events of one cycle. Throws InputError if the inputs hold none. */
export const timeline = (inputs: string[], options: TimelineOptions = {}): Promise<Timeline> =>
  streamTimeline(inputs, options, async ({ pages, ...view }) => {
    const events: TimelineEvent[] = [];
    for await (const page of pages) events.push(...page);
    return { ...view, events };
  });
