import { type Analysis, analyse, type Options } from '../../pipeline/analysis.ts';
import { createScreen, type Screen } from '../../pipeline/screen.ts';
import { count } from '../../util/words.ts';
import type { Moment } from '../events/moment.ts';
import type { TimelineEvent } from '../events/show.ts';
import { type CycleView, type Focus, focusOn, viewOf } from '../focus.ts';
import { lookUp, screened } from '../screened.ts';
import { createEventFilter, type EventFilters } from './filter.ts';
import { readMoments } from './read.ts';
import { showMatch } from './show.ts';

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
  pages: Iterable<TimelineEvent[]> | AsyncIterable<TimelineEvent[]>;
}

function noteSubAgents({ cycle }: Focus): string[] {
  const files = cycle.subAgents.filter(({ source }) => source !== cycle.source);
  const told = `The events of ${count(files.length, 'sub-agent')} are in other files, such as ${files[0]?.source}.`;
  return files.length > 0 ? [told] : [];
}

export async function timelineOf(analysis: Analysis, options: TimelineOptions): Promise<TimelineStream> {
  const focus = await focusOn(analysis);
  const matches = createEventFilter(options, focus.cycle.source);
  const moments = await readMoments(focus, matches, Boolean(options.full || options.grep));
  const screen = await createScreen(focus, new Map());
  const noted = { ...focus, notes: [...focus.notes, ...noteSubAgents(focus)] };
  const head = (through: Screen) => ({ ...viewOf(noted, through), full: options.full === true });
  const show = (page: Moment[], through: Screen): TimelineEvent[] =>
    page.flatMap((moment) => showMatch(moment, focus.cycle, options, through));

  if (Array.isArray(moments))
    return screened([focus], screen, (through) => ({ ...head(through), pages: [show(moments, through)] }));
  await lookUp([focus], screen, 'all');
  async function* pages(source: AsyncIterable<Moment[]>): AsyncGenerator<TimelineEvent[]> {
    for await (const page of source) yield show(page, screen);
  }
  return { ...head(screen), pages: pages(moments) };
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
    for await (const page of pages) for (const event of page) events.push(event);
    return { ...view, events };
  });
