import { abridge, type Moment } from '../events/moment.ts';
import { replay, streamMoments } from '../events/replay.ts';
import type { Focus } from '../focus.ts';
import type { EventFilter } from './filter.ts';
import { createHindsight } from './hindsight.ts';

/** In characters. A timeline that is no longer is held whole, which spares a reading. */
const MOST_HELD = 2 ** 22;
const SIZE_OF_MOMENT = 500;
/** Enough for a summary, and for what redaction needs to see after it. */
const KEPT_LENGTH = 600;

const sizeOf = ({ text, request }: Moment): number =>
  SIZE_OF_MOMENT + text.length + (request ? JSON.stringify(request.input).length : 0);

/**
 * The settled moments that match: all at once if they are few, and else page by page from a second reading, which
 * goes no faster than its pages are taken.
 */
export async function readMoments(
  focus: Focus,
  matches: EventFilter,
  isWhole: boolean,
): Promise<Moment[] | AsyncIterable<Moment[]>> {
  const mayMatch = (moment: Moment): boolean => matches(moment, false);
  const doesMatch = (moment: Moment): boolean => matches(moment, true);
  const kept = (moment: Moment): Moment => (isWhole ? moment : abridge(moment, KEPT_LENGTH));
  const hindsight = createHindsight();
  const held: Moment[] = [];
  let room = MOST_HELD;
  let due = 0;
  await replay(focus, (moment) => {
    if (!mayMatch(moment)) return;
    due++;
    hindsight.note(moment);
    if (room < 0) return;
    const copy = kept(moment);
    room -= sizeOf(copy);
    held.push(copy);
  });
  if (room >= 0) return held.filter(doesMatch);

  held.length = 0;
  const settle = hindsight.finish();
  async function* pages(): AsyncGenerator<Moment[]> {
    for await (const moments of streamMoments(focus)) {
      const page = moments.filter(mayMatch).map(kept).map(settle);
      yield page.filter(doesMatch);
      due -= page.length;
      if (due === 0) return;
    }
  }
  return pages();
}
