import type { Cycle } from '../../cycle/cycle.ts';
import type { Screen } from '../../pipeline/screen.ts';
import type { Moment } from '../events/moment.ts';
import { summaryText, type TimelineEvent, textAround, toEvent, wholeText } from '../events/show.ts';

/** The event for a moment, unless `grep` leaves it out. The search reads the masked text, so that it cannot confirm a secret. */
export function showMatch(
  moment: Moment,
  cycle: Cycle,
  { full, grep }: { full?: boolean; grep?: string },
  screen: Screen,
): TimelineEvent[] {
  const whole = full || grep ? wholeText(moment, screen) : '';
  const event = toEvent(moment, full ? whole : summaryText(moment, cycle, screen), cycle, screen);
  if (!grep) return [event];
  const sought = grep.toLowerCase();
  const at = whole.toLowerCase().indexOf(sought);
  if (at >= 0 && !full) event.text = textAround(whole, at);
  if (at >= 0 && event.failure && !full) event.failure.text = event.text;
  return at >= 0 || `${event.tool ?? ''} ${event.text}`.toLowerCase().includes(sought) ? [event] : [];
}
