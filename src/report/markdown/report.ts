import { BOUNDARY_NAMES } from '../../cycle/cycle.ts';
import { count } from '../../util/words.ts';
import { cycleCounts, describeProblem, describeTotals, joined } from '../figures.ts';
import { headlineScope } from '../headlines.ts';
import { describeDivergence, overviewOf, verdictOn } from '../overview.ts';
import * as phrases from '../phrases.ts';
import type { CycleReport, Evidence, Finding, Report } from '../report.ts';
import { RUN_COLUMNS, runCells } from '../runs.ts';
import { isFault } from '../standing.ts';
import { widest } from '../text/layout.ts';
import { code, document, fenced, prose, table } from './escape.ts';

function evidenceBlock(evidence: Evidence[]): string | undefined {
  const width = widest(evidence.map(phrases.place));
  return evidence.length
    ? fenced(evidence.map((each) => `${phrases.place(each).padEnd(width)}  ${each.text}`).join('\n'))
    : undefined;
}

export function findingBlocks(
  finding: Finding,
  scope?: string,
  isRepeat?: (evidence: Evidence[]) => boolean,
): (string | undefined)[] {
  return [
    `### ${phrases.SYMBOLS[finding.severity]} ${finding.title}`,
    prose(finding.message),
    `**First check:** ${prose(finding.firstCheck)}`,
    isRepeat?.(finding.evidence)
      ? prose(`Quoted above: ${phrases.places(finding.evidence)}.`)
      : evidenceBlock(finding.evidence),
    `<sub>${prose(joined(phrases.findingFacts(finding), scope))}</sub>`,
  ];
}

export function boundaryTable({ boundaries }: CycleReport): string {
  const rows = BOUNDARY_NAMES.map((name) => {
    const mark = boundaries[name];
    const label = phrases.BOUNDARY_LABELS[name];
    return mark
      ? [label, prose(phrases.place(mark)), phrases.clock(mark.time), code(mark.summary)]
      : [label, 'none', '', ''];
  });
  return table(['Boundary', 'Where', 'Time (UTC)', 'What'], rows);
}

const bullets = (lines: string[]): string => lines.map((line) => `- ${prose(line)}`).join('\n');

function gaps({ problems, notes }: Report): string[] {
  const shown = problems.slice(0, 20).map(describeProblem);
  const more = problems.length > shown.length ? [`and ${problems.length - shown.length} more`] : [];
  return [problems.length ? `### Not read\n\n${fenced([...shown, ...more].join('\n'))}` : '', bullets(notes)];
}

function renderCycle(cycle: CycleReport, report: Report): string {
  const findings = phrases.findingsOn(cycle, report);
  const isRepeat = phrases.followQuotes();
  return document([
    `## ${prose(phrases.titleOf(cycle))}`,
    !findings.some(isFault) && `**${phrases.allClear(cycle)}.**`,
    ...findings.flatMap((finding) => findingBlocks(finding, undefined, isRepeat)),
    boundaryTable(cycle),
    bullets(cycleCounts(cycle)),
    ...gaps(report),
  ]);
}

function renderBatch(report: Report): string {
  const { standings, headlines, runs, moreHeadlines, moreRuns } = overviewOf(report);
  const isRepeat = phrases.followQuotes();
  return document([
    `## ${prose(joined(count(report.cycles.length, 'cycle'), phrases.batchFacts(report)))}`,
    `**${prose(verdictOn(report, standings).text)}.** ${prose(describeDivergence(report) ?? '')}`.trimEnd(),
    ...headlines.flatMap((headline) => findingBlocks(headline.finding, headlineScope(headline), isRepeat)),
    moreHeadlines,
    runs.length > 0 &&
      table(
        RUN_COLUMNS,
        runs.map((run) => runCells(run).map(prose)),
      ),
    moreRuns,
    bullets(describeTotals(report)),
    ...gaps(report),
  ]);
}

export function renderMarkdown(report: Report): string {
  const [only, ...others] = report.cycles;
  return only && others.length === 0 ? renderCycle(only, report) : renderBatch(report);
}
