import { BOUNDARY_NAMES, type BoundaryName } from '../../cycle/cycle.ts';
import { fileName } from '../../util/text.ts';
import { cycleCounts } from '../figures.ts';
import { allClear, BOUNDARY_LABELS, clock, findingFacts, findingsOn, place, SYMBOLS, titleOf } from '../phrases.ts';
import type { CycleReport, Evidence, Finding, Report } from '../report.ts';
import { isFault } from '../standing.ts';
import { createQuoter } from './evidence.ts';
import { factLines, hang, type Look, paragraphs, widest } from './layout.ts';

const MOST_FINDINGS = 10;

export function titleLines(
  { severity, title }: Pick<Finding, 'title'> & { severity: keyof typeof SYMBOLS },
  look: Look,
): string[] {
  const colour = look.paint[severity];
  return hang(`${SYMBOLS[severity]} `, title, look, {
    paintLead: colour,
    paint: (text) => look.paint.bold(colour(text)),
  });
}

/** `facts` is the dim line that closes the finding. */
export const findingLines = (finding: Finding, look: Look, facts: string = findingFacts(finding)): string[] => [
  ...titleLines(finding, look),
  ...hang('  ', finding.message, look),
  ...(isFault(finding) ? hang('  ', `First check: ${finding.firstCheck}`, look) : []),
  ...factLines('  ', facts, look, look.paint.dim),
];

function boundaryLines({ boundaries }: CycleReport, look: Look): string[] {
  const { dim } = look.paint;
  const { failure, externalFailure } = boundaries;
  const marks = Object.values(boundaries).filter((mark) => mark !== null);
  const placeWidth = widest(marks.map(place));
  const timeWidth = look.width - placeWidth < 60 ? 0 : widest(marks.map(({ time }) => clock(time)));
  const isNeeded = (name: BoundaryName): boolean => name !== 'externalFailure' || Boolean(failure ?? externalFailure);
  return BOUNDARY_NAMES.filter(isNeeded).flatMap((name) => {
    const mark = boundaries[name];
    const label = `  ${BOUNDARY_LABELS[name].padEnd(12)}  `;
    if (!mark) return dim(`${label}none`);
    const where = place(mark).padEnd(placeWidth);
    const lead = `${label}${where}  ${timeWidth ? `${clock(mark.time).padEnd(timeWidth)}  ` : ''}`;
    const paintLead = (text: string): string => label + dim(text.slice(label.length));
    const isSame = name === 'externalFailure' && failure?.line === mark.line && failure.summary === mark.summary;
    const summary = isSame ? 'the same' : mark.summary;
    const most = name === 'toolCall' || name === 'working' ? 1 : 2;
    if (look.width - lead.length < 20)
      return [
        ...hang(label, place(mark), look, { paintLead: String, paint: dim }),
        ...hang('    ', summary, look, { most }),
      ];
    return hang(lead, summary, look, {
      most: name === 'preflight' ? 4 : most,
      paintLead,
      paint: isSame ? dim : String,
    });
  });
}

export function renderCycle(cycle: CycleReport, report: Report, look: Look): string {
  const { paint } = look;
  const findings = findingsOn(cycle, report);
  const more = findings.length - MOST_FINDINGS;
  const quote = createQuoter(look);
  const nearby = (each: Evidence): Evidence => {
    if (each.source !== cycle.source) return each;
    return { line: each.line, text: each.text };
  };
  return paragraphs([
    factLines('', titleOf(cycle), look, paint.bold),
    findings.some(isFault)
      ? []
      : titleLines({ severity: cycle.outcome === 'error' ? 'error' : 'worked', title: allClear(cycle) }, look),
    ...findings
      .slice(0, MOST_FINDINGS)
      .flatMap((finding) => [findingLines(finding, look), quote(finding.evidence.map(nearby))]),
    more > 0 ? [paint.dim(`… and ${more} more; --json lists all.`)] : [],
    boundaryLines(cycle, look),
    [...cycleCounts(cycle), `lines are those of ${fileName(cycle.source)}`].flatMap((line) =>
      factLines('  ', line, look, paint.dim),
    ),
  ]);
}
