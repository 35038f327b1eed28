import { joined } from '../report/figures.ts';
import { allClear, findingName, place, SYMBOLS } from '../report/phrases.ts';
import type { CycleReport, Finding } from '../report/report.ts';
import { isFault } from '../report/standing.ts';
import { hang, type Look } from '../report/text/layout.ts';

const MOST_FAULTS = 3;

function citedLines({ evidence }: Finding): string {
  const own = [...new Set(evidence.flatMap(({ line, source }) => (source ? [] : line)))];
  if (own.length === 0) return evidence[0] ? place(evidence[0]) : '';
  return `${own.length === 1 ? 'line' : 'lines'} ${own.join(', ')}`;
}

/** A cycle's faults, one a line, with the lines to look at. */
export function verdictLines(cycle: CycleReport, look: Look, indent = ''): string[] {
  const faults = cycle.findings.filter(isFault);
  const line = (tone: keyof typeof SYMBOLS, text: string): string[] =>
    hang(`${indent}${SYMBOLS[tone]} `, text, look, { paintLead: look.paint[tone], paint: look.paint[tone] });
  if (faults.length === 0) return line(cycle.outcome === 'error' ? 'error' : 'worked', allClear(cycle));
  return [
    ...faults.slice(0, MOST_FAULTS).flatMap((each) => line(each.severity, joined(findingName(each), citedLines(each)))),
    ...(faults.length > MOST_FAULTS ? [look.paint.dim(`${indent}  and ${faults.length - MOST_FAULTS} more`)] : []),
  ];
}
