import { headlineOf, headlineScope } from '../report/headlines.ts';
import { document, prose, table } from '../report/markdown/escape.ts';
import { findingBlocks } from '../report/markdown/report.ts';
import { count } from '../util/words.ts';
import * as phrases from './phrases.ts';
import { tableOf } from './table.ts';
import type { Friction } from './types.ts';

const MOST_WINDOWS = 6;

export function renderMarkdown(friction: Friction): string {
  const { head, rows } = tableOf(friction, MOST_WINDOWS);
  const { faults, more } = phrases.shownFaults(friction);
  const { problems, notes } = friction;
  const unread = problems.length ? [`${count(problems.length, 'part')} of the input could not be read.`] : [];
  const measures = rows.map(({ row, cells }) =>
    cells.with(0, prose(row.group ? `${row.group}: ${row.label}` : row.label)),
  );
  return document([
    `## ${prose(phrases.heading(friction))}`,
    `**${phrases.verdict(friction)}**`,
    ...phrases.movements(friction).map(({ text }) => text),
    ...phrases.shownFindings(friction).flatMap((finding) => findingBlocks(finding, headlineScope(headlineOf(finding)))),
    rows.length > 0 && table(head, measures),
    faults.length > 0 && table(phrases.FAULT_COLUMNS, faults.map(phrases.faultCells)),
    more,
    [...phrases.caveats(friction), ...unread, ...notes].map((line) => `- ${prose(line)}`).join('\n'),
  ]);
}
