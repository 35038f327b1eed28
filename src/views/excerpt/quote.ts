import type { Cycle } from '../../cycle/cycle.ts';
import type { Screen } from '../../pipeline/screen.ts';
import { payloadStart } from '../../preflight/prompt.ts';
import { count } from '../../util/words.ts';
import type { Moment } from '../events/moment.ts';
import { replay } from '../events/replay.ts';
import { summaryText, type TimelineEvent, toEvent, wholeText } from '../events/show.ts';
import type { Focus } from '../focus.ts';
import { forSharing, type TicketFilter } from '../tickets.ts';

export interface QuotedEvent extends TimelineEvent {
  /** Its place among all of the cycle's events, from 0. */
  index: number;
  /** Where not all fit, those of a low rank stay. */
  rank: number;
}

export type Picked = Moment & Pick<QuotedEvent, 'index' | 'rank'>;

export const RESULT_LEFT_OUT = '[result left out]';
const ABOUT_OTHERS = '[left out: it tells of other tickets]';
/** Far more than any issue holds. */
const MOST_READ = 8_000_000;

/** The chosen moments in their order, with whole texts. */
export async function pick(focus: Focus, chosen: number[]): Promise<Picked[]> {
  const ranks = new Map(chosen.map((index, rank) => [index, rank]));
  const picked: Picked[] = [];
  let index = -1;
  let room = MOST_READ;
  await replay(focus, (moment) => {
    const rank = ranks.get(++index);
    if (rank === undefined || (room <= 0 && rank >= 100)) return;
    room -= moment.text.length + 1000;
    picked.push({ ...moment, index, rank });
  });
  return picked;
}

/** A text's start and end, with a note of what lay between. */
export function abbreviate(text: string, length: number): string {
  if (text.length <= length + 40) return text;
  const head = text.slice(0, length * 0.7).replace(/\n[^\n]{0,120}$|[\ud800-\udbff]$/, '');
  const tail = text.slice(-length * 0.3).replace(/^[^\n]{0,120}\n|^[\udc00-\udfff]/, '');
  return `${head}\n[… ${count(text.length - head.length - tail.length, 'character')} left out …]\n${tail}`;
}

function sharedText(moment: Moment, cycle: Cycle, screen: Screen, tickets: TicketFilter): string {
  const text = wholeText(moment, screen);
  if (moment.kind === 'result') {
    // A list of tickets cannot be cut apart safely: a title may stand anywhere around its key.
    const asked = screen.text(moment.call?.text ?? '');
    return tickets.namesOther(text) || (tickets.namesOther(asked) && !tickets.namesOwn(asked)) ? ABOUT_OTHERS : text;
  }
  const start = payloadStart(text);
  if (moment.kind !== 'preflight' && start < 0) return tickets.without(text);
  // The instructions before the payload are the same in every cycle.
  const payload = tickets.payload(text.slice(Math.max(start, 0))).replace(/\n{3,}/g, '\n\n');
  return payload || summaryText(moment, cycle, forSharing(screen, tickets));
}

export function quote(
  moment: Picked,
  cycle: Cycle,
  screen: Screen,
  tickets: TicketFilter,
  results: boolean,
): QuotedEvent {
  const isWithheld = moment.kind === 'result' && !results;
  const text = isWithheld ? RESULT_LEFT_OUT : sharedText(moment, cycle, screen, tickets);
  const event = toEvent(moment, text, cycle, forSharing(screen, tickets));
  if (event.failure && (isWithheld || text === ABOUT_OTHERS)) event.failure.text = text;
  return { ...event, index: moment.index, rank: moment.rank };
}
