import { BOUNDARY_NAMES, type Cycle, type Mark, type Usage } from '../cycle/cycle.ts';
import type { Analysis } from '../pipeline/analysis.ts';
import { createScreen, type Quoted, type Screen } from '../pipeline/screen.ts';
import { type Observed, ruleOf, severityOf } from '../rules/run.ts';
import { toIso } from '../util/time.ts';
import type { Boundary, CycleReport, Evidence, Finding, Outcome, Report } from './report.ts';
import { totalsOf } from './totals.ts';

const MOST_EVIDENCE = 12;
const QUOTE_LENGTH = 240;

const isFault = (observed: Observed): boolean => severityOf(observed) !== 'info';

/** The lines of a finding, each once. Of too many, the first ones and the last ones stay. */
function citedBy({ evidence }: Observed): Mark[] {
  const marks = evidence.filter((mark) => mark !== null && mark !== undefined);
  const few = marks.length > MOST_EVIDENCE ? [...marks.slice(0, MOST_EVIDENCE - 3), ...marks.slice(-3)] : marks;
  return few.filter(
    (mark, at) =>
      few.findIndex((each) => each.line === mark.line && each.source === mark.source && each.text === mark.text) === at,
  );
}

function toFinding(observed: Observed, screen: Screen, own: Cycle | undefined): Finding {
  const rule = ruleOf(observed);
  const evidence = citedBy(observed).map(({ line, text, source }): Evidence => {
    const cited: Evidence = { line, text: screen.line(text, QUOTE_LENGTH) || '(no text)' };
    if (source !== own?.source) cited.source = screen.path(source);
    const holders = own ? [] : (observed.cycles?.filter((cycle) => cycle.sources.includes(source)) ?? []);
    const holder =
      holders.length === 1 ? holders[0] : holders.find((cycle) => marksOf(cycle).some((mark) => mark.line === line));
    if (holder) cited.cycle = screen.path(holder.id);
    return cited;
  });
  return {
    rule: rule.id,
    title: observed.title ?? rule.title,
    severity: severityOf(observed),
    boundary: rule.boundary,
    cause: observed.cause ?? null,
    confidence: observed.confidence ?? 'high',
    message: screen.line(observed.message),
    firstCheck: screen.line(observed.firstCheck ?? rule.firstCheck),
    evidence,
    wastedUsd: rounded(observed.wastedUsd ?? null),
    ...(own ? {} : { cycles: observed.cycles?.map(({ id }) => screen.path(id)) ?? [] }),
  };
}

const marksOf = (cycle: Cycle): Mark[] => [
  ...Object.values(cycle.boundaries).flatMap((mark) => mark ?? []),
  ...cycle.runner,
];

/** Drops the noise of adding binary fractions. */
const rounded = (dollars: number | null): number | null => (dollars === null ? null : Math.round(dollars * 1e8) / 1e8);
const shownUsage = (usage: Usage): Usage => ({ ...usage, costUsd: rounded(usage.costUsd) });

export function outcomeOf(cycle: Cycle, observed: Observed[]): Outcome {
  const worst = observed[0] && severityOf(observed[0]);
  if (worst === 'error' || worst === 'warning') return worst;
  const recorded = cycle.runner.findLast((fact) => fact.kind === 'recorded')?.status;
  if (cycle.firstWork || (!cycle.hasTranscript && recorded === 'succeeded')) return 'worked';
  if (!cycle.hasTranscript && (recorded === 'failed' || recorded === 'timed-out')) return 'error';
  return cycle.hasTranscript || cycle.decision === 'start' || recorded === 'idle' ? 'idle' : 'skipped';
}

function toCycleReport(cycle: Cycle, observed: Observed[], screen: Screen, brief: boolean): CycleReport {
  const name = (text: string | undefined): string | null =>
    text === undefined ? null : screen.line(text, QUOTE_LENGTH);
  const toBoundary = (mark: Mark | null): Boundary | null =>
    mark && {
      line: mark.line,
      time: toIso(mark.time),
      summary: brief ? '' : screen.line(mark.text, QUOTE_LENGTH),
      ...(mark.source === cycle.source ? {} : { source: screen.path(mark.source) }),
    };
  const scripts = cycle.scripts.map((script) => ({
    name: screen.line(script.name),
    status: script.status,
    inferred: script.inferred,
  }));
  return {
    id: screen.path(cycle.id),
    source: screen.path(cycle.source),
    sources: cycle.sources.map(screen.path),
    format: cycle.format,
    sessionId: name(cycle.sessionId),
    instance: name(cycle.instance),
    task: name(cycle.task),
    repository: name(cycle.repository),
    pullRequests: cycle.pullRequests,
    startedAt: toIso(cycle.startedAt),
    endedAt: toIso(cycle.endedAt),
    outcome: outcomeOf(cycle, observed),
    decision: cycle.decision,
    preflight: cycle.boundaries.preflight ? { scripts } : null,
    boundaries: Object.fromEntries(
      BOUNDARY_NAMES.map((each) => [each, toBoundary(cycle.boundaries[each])]),
    ) as CycleReport['boundaries'],
    toolCalls: cycle.toolCalls,
    failures: cycle.failures,
    usage: shownUsage(cycle.usage),
    subAgents: cycle.subAgents.map(({ id, source, toolCalls, usage }) => ({
      id: screen.line(id),
      source: screen.path(source),
      toolCalls,
      usage: shownUsage(usage),
    })),
    findings: observed.filter((each) => !brief || isFault(each)).map((each) => toFinding(each, screen, cycle)),
  };
}

function firstDivergent({ cycles, observed, across }: Analysis): Cycle | undefined {
  const diverged = new Set(across.filter(isFault).map((each) => each.divergesAt ?? each.cycles?.[0]));
  return cycles.find((cycle) => diverged.has(cycle) || observed.get(cycle)?.some(isFault));
}

/** Every text that the report will show, so that only those need looking up. */
function quotedTexts({ observed, across, problems }: Analysis, brief: boolean): Quoted {
  const quoted = new Map<string, string[]>();
  const quote = (source: string, text: string | undefined): void => {
    if (text && !quoted.get(source)?.push(text)) quoted.set(source, [text]);
  };
  const quoteFinding = (finding: Observed, cycles: Cycle[]): void => {
    for (const { source, text } of citedBy(finding)) quote(source, text);
    for (const source of new Set(cycles.map((cycle) => cycle.source)))
      quote(source, `${finding.message} ${finding.firstCheck ?? ''}`);
  };
  for (const [cycle, findings] of observed) {
    for (const text of [cycle.instance, cycle.task, cycle.repository, ...cycle.scripts.map(({ name }) => name)])
      quote(cycle.source, text);
    for (const mark of brief ? [] : Object.values(cycle.boundaries)) if (mark) quote(mark.source, mark.text);
    for (const finding of findings) if (!brief || isFault(finding)) quoteFinding(finding, [cycle]);
  }
  for (const finding of across) quoteFinding(finding, finding.cycles?.slice(0, 1) ?? []);
  for (const { source, message } of problems) quote(source, message);
  return quoted;
}

/** `brief` leaves out the texts that an overview of many cycles does not print, which spares looking them up. */
export const screenFor = (analysis: Analysis, brief = false): Promise<Screen> =>
  createScreen(analysis, quotedTexts(analysis, brief));

export function buildReport(analysis: Analysis, screen: Screen, brief = false): Report {
  const { observed, across, problems, unknownRecords, notes } = analysis;
  const totals = totalsOf(analysis);
  const first = firstDivergent(analysis);
  return {
    schemaVersion: 1,
    cycles: [...observed].map(([cycle, findings]) => toCycleReport(cycle, findings, screen, brief)),
    findings: across
      .map((each) => toFinding(each, screen, undefined))
      .sort(
        (a, b) =>
          Number(a.severity === 'info') - Number(b.severity === 'info') || (b.wastedUsd ?? 0) - (a.wastedUsd ?? 0),
      ),
    firstDivergent: first ? screen.path(first.id) : null,
    totals: { ...totals, usage: shownUsage(totals.usage), wastedUsd: rounded(totals.wastedUsd) ?? 0 },
    problems: problems.map(({ source, line, message }) => ({
      source: screen.path(source),
      line,
      message: screen.line(message, 2 * QUOTE_LENGTH),
    })),
    complete: !analysis.failed,
    unknownRecords: Object.fromEntries([...unknownRecords].map(([type, count]) => [screen.line(type), count])),
    notes: notes.map((note) => screen.line(note)),
  };
}
