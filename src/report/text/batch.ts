import { count, dollars } from '../../util/words.ts';
import { describeTotals, joined } from '../figures.ts';
import { type Headline, headlineScope, someCycles } from '../headlines.ts';
import { describeDivergence, type Overview, overviewOf, verdictOn } from '../overview.ts';
import { batchFacts, findingName, SYMBOLS } from '../phrases.ts';
import { sparkline } from '../plot.ts';
import type { Evidence, Report } from '../report.ts';
import { RUN_COLUMNS, runCells } from '../runs.ts';
import { isFaulty } from '../standing.ts';
import { findingLines, titleLines } from './cycle.ts';
import { createQuoter } from './evidence.ts';
import { aside, factLines, hang, type Look, paragraphs } from './layout.ts';
import { tableLines } from './table.ts';

/** Only the costliest findings show their first check and their lines here. A cycle's own report shows the rest. */
const IN_FULL = 2;
/** Of more than this, the others get one line each. */
const WITH_MESSAGE = 6;
const MOST_EVIDENCE = 4;

/** What contradicts a claim tends to come last. */
const thinned = (evidence: Evidence[]): Evidence[] =>
  evidence.length > MOST_EVIDENCE ? [...evidence.slice(0, MOST_EVIDENCE - 1), ...evidence.slice(-1)] : evidence;

const factsOf = (headline: Headline): string => joined(findingName(headline.finding), headlineScope(headline));

async function headlineBlocks({ headlines, moreHeadlines }: Overview, look: Look): Promise<string[][]> {
  const quote = createQuoter(look);
  const rest = headlines.slice(IN_FULL);
  const full = headlines
    .slice(0, IN_FULL)
    .map((each) => [...findingLines(each.finding, look, factsOf(each)), ...quote(thinned(each.finding.evidence))]);
  if (headlines.length <= WITH_MESSAGE) {
    const short = rest.map((each) => [
      ...titleLines(each.finding, look),
      ...hang('  ', each.finding.message, look),
      ...factLines('  ', factsOf(each), look, look.paint.dim),
    ]);
    return [...full, ...short];
  }
  const rows = rest.map(({ finding, cycles, wastedUsd }) => [
    someCycles(cycles, 1),
    wastedUsd ? dollars(wastedUsd) : '',
    `${SYMBOLS[finding.severity]} ${findingName(finding)}`,
  ]);
  const paintLast = (text: string, row: number): string => look.paint[rest[row]?.finding.severity ?? 'info'](text);
  const table = await tableLines(['cycles', 'wasted', 'other findings'], rows, look, {
    rightAligned: [1],
    optional: [1],
    paintLast,
  });
  return [...full, [...table, ...aside(moreHeadlines, look)]];
}

function runLines({ runs }: Overview, look: Look): Promise<string[]> {
  const hasTasks = runs.some(({ task }) => task !== null);
  const rows = runs.map((run, at) => {
    const cells = runCells(run);
    return !hasTasks || (run.task !== null && runs[at - 1]?.task === run.task) ? cells.with(0, '') : cells;
  });
  const paintLast = (text: string, row: number): string => {
    const run = runs[row];
    const isMixed = !run?.findings && run?.cycles.some(({ outcome }) => outcome !== run.outcome);
    return run && !isMixed ? look.paint[run.outcome](text) : text;
  };
  return tableLines(RUN_COLUMNS, rows, look, { rightAligned: [3], optional: [2, 3, 0], paintLast });
}

/** Where the table cannot show every cycle, this shows when the faults came. */
function trendLines({ standings, moreRuns }: Overview, look: Look): string[] {
  const faults = standings.map((each) => Number(isFaulty(each)));
  if (!moreRuns || !faults.includes(1)) return [];
  const plot = sparkline(faults, Math.min(look.width - 20, 60), 0.1);
  return [`  ${look.paint.dim('Faults over time')}  ${plot}`];
}

export async function renderBatch(report: Report, look: Look): Promise<string> {
  const overview = overviewOf(report);
  const verdict = verdictOn(report, overview.standings);
  const divergence = describeDivergence(report);
  return paragraphs([
    factLines('', joined(count(report.cycles.length, 'cycle'), batchFacts(report)), look, look.paint.bold),
    [
      ...titleLines({ severity: verdict.outcome, title: verdict.text }, look),
      ...(divergence ? hang('  ', divergence, look) : []),
      ...trendLines(overview, look),
    ],
    ...(await headlineBlocks(overview, look)),
    [...(await runLines(overview, look)), ...aside(overview.moreRuns, look)],
    [
      ...describeTotals(report).flatMap((line) => factLines('  ', line, look, look.paint.dim)),
      ...aside(divergence && `Look closer with --cycle ${report.firstDivergent}`, look),
    ],
  ]);
}
