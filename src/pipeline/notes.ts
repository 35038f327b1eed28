import type { Cycle } from '../cycle/cycle.ts';
import { count } from '../util/words.ts';

const DASHBOARD_ZIP = /(?:^|[/\\!])transcripts-[^/\\!]{1,200}\.zip!/i;

/** What a reader must know about the cycles that were read, `all`, to judge those that are `shown`. */
export function notesOn(all: Cycle[], shown: Cycle[], copies: Set<Cycle>): string[] {
  const [copy] = copies;
  const isZipAlone =
    shown.length > 1 &&
    shown.some(({ source }) => DASHBOARD_ZIP.test(source)) &&
    all.every(({ runner }) => runner.length === 0);
  return [
    shown.length === 0 && all.length > 0 && `None of the ${count(all.length, 'cycle')} matches the filters.`,
    copy &&
      `Not counted, as a copy of another transcript: ${copy.source}${copies.size > 1 ? ` and ${copies.size - 1} more` : ''}.`,
    isZipAlone &&
      'A dashboard ZIP holds at most 100 cycles. Orphan and timed-out cycles are only in the API rows and bot.log.',
  ].filter((note) => typeof note === 'string');
}
