import { type Analysis, analyse, type Options } from '../../pipeline/analysis.ts';
import { createScreen } from '../../pipeline/screen.ts';
import { count } from '../../util/words.ts';
import type { TimelineEvent } from '../events/show.ts';
import { type CycleView, type Focus, focusOn, viewOf } from '../focus.ts';
import { screened } from '../screened.ts';
import { createEventFilter, type EventFilters } from './filter.ts';
import { pagesOf } from './pages.ts';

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
    pages: pagesOf(focus, matches, options, screen),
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
