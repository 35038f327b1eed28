import { BOUNDARY_NAMES } from '../../cycle/cycle.ts';
import {
  allClear,
  BOUNDARY_LABELS,
  clock,
  cycleCounts,
  cycleFacts,
  findingFacts,
  isFault,
  joined,
  place,
  SYMBOLS,
} from '../phrases.ts';
import type { CycleReport, Evidence, Finding, Report } from '../report.ts';
import { hang, type Look, paragraphs, widest } from './layout.ts';

const MOST_FINDINGS = 10;

export function evidenceLines(evidence: Evidence[], look: Look): string[] {
  const width = widest(evidence.map(place));
  return evidence.flatMap((each) => hang(`    ${place(each).padEnd(width)}  `, each.text, look, { most: 2 }));
}

/** `facts` is the dim line that closes the finding. */
export function findingLines(finding: Finding, look: Look, facts: string = findingFacts(finding)): string[] {
  const { paint } = look;
  const colour = paint[finding.severity];
  return [
    ...hang(`${SYMBOLS[finding.severity]} `, finding.title, look, {
      paintLead: colour,
      paint: (text) => paint.bold(colour(text)),
    }),
    ...hang('  ', finding.message, look),
    ...(isFault(finding) ? hang('  ', `First check: ${finding.firstCheck}`, look) : []),
    ...hang('  ', facts, look, { paint: paint.dim }),
  ];
}

function boundaryLines({ boundaries }: CycleReport, look: Look): string[] {
  const marks = Object.values(boundaries).filter((mark) => mark !== null);
  const placeWidth = widest(marks.map(place));
  const timeWidth = look.width < 70 ? 0 : widest(marks.map(({ time }) => clock(time)));
  return BOUNDARY_NAMES.flatMap((name) => {
    const mark = boundaries[name];
    const label = `  ${BOUNDARY_LABELS[name].padEnd(12)}  `;
    if (!mark) return look.paint.dim(`${label}none`);
    const lead = `${label}${place(mark).padEnd(placeWidth)}  ${timeWidth ? `${clock(mark.time).padEnd(timeWidth)}  ` : ''}`;
    const paintLead = (text: string): string => label + look.paint.dim(text.slice(label.length));
    return hang(lead, mark.summary, look, { most: name === 'toolCall' || name === 'working' ? 1 : 2, paintLead });
  });
}

export function renderCycle(cycle: CycleReport, { findings: across }: Report, look: Look): string {
  const { paint } = look;
  const findings = [...cycle.findings.filter(isFault), ...across, ...cycle.findings.filter((each) => !isFault(each))];
  const clear = `${SYMBOLS[cycle.outcome === 'error' ? 'error' : 'worked']} ${allClear(cycle)}`;
  const more = findings.length - MOST_FINDINGS;
  return paragraphs([
    hang('', joined(`Cycle ${cycle.id}`, cycleFacts(cycle)), look, { paint: paint.bold }),
    findings.some(isFault) ? [] : [paint[cycle.outcome === 'error' ? 'error' : 'worked'](clear)],
    ...findings
      .slice(0, MOST_FINDINGS)
      .flatMap((finding) => [findingLines(finding, look), evidenceLines(finding.evidence, look)]),
    more > 0 ? [paint.dim(`… and ${more} more; --json lists all.`)] : [],
    boundaryLines(cycle, look),
    cycleCounts(cycle).flatMap((line) => hang('  ', line, look, { paint: paint.dim })),
  ]);
}
