import { count } from '../../util/words.ts';
import { describeDivergence, headlineScope, overviewOf, RUN_COLUMNS, runCells } from '../overview.ts';
import { batchFacts, describeTotals, findingName, joined, SYMBOLS } from '../phrases.ts';
import type { Report } from '../report.ts';
import { evidenceLines, findingLines } from './cycle.ts';
import { hang, type Look, paragraphs } from './layout.ts';
import { tableLines } from './table.ts';

/** Only the costliest findings show their lines here. A cycle's own report shows the rest. */
const WITH_EVIDENCE = 2;

export async function renderBatch(report: Report, look: Look): Promise<string> {
  const { paint } = look;
  const { headlines, runs, moreHeadlines, moreRuns } = overviewOf(report);
  const divergence = describeDivergence(report);
  const aside = (text: string | undefined): string[] => (text ? hang('  ', text, look, { paint: paint.dim }) : []);
  const rows = runs.map((run, at) =>
    runCells(run).with(0, at > 0 && runs[at - 1]?.task === run.task ? '' : (run.task ?? '(none)')),
  );
  const paintLast = (text: string, row: number): string => paint[runs[row]?.outcome ?? 'idle'](text);
  return paragraphs([
    hang('', joined(count(report.cycles.length, 'cycle'), batchFacts(report)), look, { paint: paint.bold }),
    divergence ? hang('', divergence, look, { paint: paint.bold }) : [paint.worked(`${SYMBOLS.worked} No fault found`)],
    ...headlines.flatMap((headline, at) => [
      findingLines(headline.finding, look, joined(findingName(headline.finding), headlineScope(headline))),
      at < WITH_EVIDENCE ? evidenceLines(headline.finding.evidence.slice(0, 4), look) : [],
    ]),
    aside(moreHeadlines),
    [...(await tableLines(RUN_COLUMNS, rows, look, { rightAligned: [3], paintLast })), ...aside(moreRuns)],
    [
      ...describeTotals(report).flatMap(aside),
      ...aside(divergence && `Look closer with --cycle ${report.firstDivergent}`),
    ],
  ]);
}
