import type { Cycle } from '../../cycle/cycle.ts';
import type { Screen } from '../../pipeline/screen.ts';
import { abridge, type Moment } from '../events/moment.ts';
import { replay, streamMoments } from '../events/replay.ts';
import { summaryText, type TimelineEvent, textAround, toEvent, wholeText } from '../events/show.ts';
import type { Focus } from '../focus.ts';
import { lookUp, screened } from '../screened.ts';
import type { EventFilter } from './filter.ts';
import { createHindsight } from './hindsight.ts';

interface Detail {
  full?: boolean;
  grep?: string;
}

/** In characters. It holds most timelines whole, and of the others enough to fill a pipe, so that `| head` ends the run. */
const FIRST_PAGE = 1_500_000;
const SIZE_OF_MOMENT = 500;
/** Enough for a summary, and for what redaction needs to see after it. */
const KEPT_LENGTH = 600;

const sizeOf = ({ text, request }: Moment): number =>
  SIZE_OF_MOMENT + text.length + (request ? JSON.stringify(request.input).length : 0);

/** A search reads the masked text, so that it cannot confirm a secret. */
function show(moment: Moment, cycle: Cycle, { full, grep }: Detail, screen: Screen): TimelineEvent[] {
  const whole = full || grep ? wholeText(moment, screen) : '';
  const event = toEvent(moment, full ? whole : summaryText(moment, cycle, screen), cycle, screen);
  if (!grep) return [event];
  const sought = grep.toLowerCase();
  const at = whole.toLowerCase().indexOf(sought);
  if (at >= 0 && !full) event.text = textAround(whole, at);
  if (at >= 0 && event.failure && !full) event.failure.text = event.text;
  return at >= 0 || `${event.tool ?? ''} ${event.text}`.toLowerCase().includes(sought) ? [event] : [];
}

/** The first reading gives the first page, and how every call turned out. A second gives the rest as it is asked for. */
export async function* pagesOf(
  focus: Focus,
  matches: EventFilter,
  detail: Detail,
  screen: Screen,
): AsyncGenerator<TimelineEvent[]> {
  const keep = (moment: Moment): Moment => (detail.full || detail.grep ? moment : abridge(moment, KEPT_LENGTH));
  const showAll = (moments: Moment[], through: Screen): TimelineEvent[] =>
    moments.flatMap((moment) => (matches(moment, true) ? show(moment, focus.cycle, detail, through) : []));

  const hindsight = createHindsight();
  const first: Moment[] = [];
  let room = FIRST_PAGE;
  await replay(focus, (moment) => {
    if (!matches(moment, false)) return;
    if (room <= 0) return hindsight.note(moment);
    first.push(keep(moment));
    room -= sizeOf(first.at(-1) as Moment);
  });
  yield await screened([focus], screen, (through) => showAll(first, through));
  if (room > 0) return;

  const settle = hindsight.finish();
  let shown = first.length;
  await lookUp([focus], screen, 'all');
  for await (const moments of streamMoments(focus)) {
    const rest = moments.filter((moment) => matches(moment, false) && shown-- <= 0);
    yield showAll(rest.map(keep).map(settle), screen);
  }
}
