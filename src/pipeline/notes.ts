import type { Cycle } from '../cycle/cycle.ts';
import { copiesAmong } from '../join/copies.ts';
import { count } from '../util/words.ts';

const DASHBOARD_ZIP = /(?:^|[/\\!])transcripts-[^/\\!]{1,200}\.zip!/i;

/** What a reader must know about the cycles that were read, `all`, to judge those that are `shown`. */
export function notesOn(all: Cycle[], shown: Cycle[]): string[] {
  const [copy] = copiesAmong(shown);
  const isZipAlone =
    shown.length > 1 &&
    shown.some(({ source }) => DASHBOARD_ZIP.test(source)) &&
    all.every(({ runner }) => runner.length === 0);
  return [
    shown.length === 0 && all.length > 0 && `None of the ${count(all.length, 'cycle')} matches the filters.`,
    copy && `A copy of a transcript, such as ${copy.source}, is listed but counts only once in the totals.`,
    isZipAlone &&
      'A dashboard ZIP holds at most 100 cycles. Orphan and timed-out cycles are only in the API rows and bot.log.',
  ].filter((note) => typeof note === 'string');
}
