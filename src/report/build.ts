import { activityOf } from '../cycle/activity.ts';
import { BOUNDARY_NAMES, type Cycle, type Mark, type Usage } from '../cycle/cycle.ts';
import type { Analysis } from '../pipeline/analysis.ts';
import { createScreen, type Quoted, type Screen } from '../pipeline/screen.ts';
import { type Observed, ruleOf, severityOf } from '../rules/run.ts';
import { toIso } from '../util/time.ts';
import { citedBy, createQuotes } from './quotes.ts';
import type { Boundary, CycleReport, Evidence, Finding, Gaps, Outcome, Report } from './report.ts';
import { isFault, rounded, totalsOf, wastedByCycle } from './totals.ts';

const QUOTE_LENGTH = 240;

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
    message: screen.line(observed.message, 5 * QUOTE_LENGTH),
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

const shownUsage = (usage: Usage): Usage => ({ ...usage, costUsd: rounded(usage.costUsd) });

export function outcomeOf(cycle: Cycle, { observed }: Analysis): Outcome {
  const [first] = observed.get(cycle) ?? [];
  const worst = first && severityOf(first);
  if (worst === 'error' || worst === 'warning') return worst;
  const activity = activityOf(cycle);
  return activity === 'failed' ? 'error' : activity;
}

export function toBoundary(mark: Mark | null | undefined, own: Cycle, screen: Screen, brief = false): Boundary | null {
  if (!mark) return null;
  return {
    line: mark.line,
    time: toIso(mark.time),
    summary: brief ? '' : screen.line(mark.text, QUOTE_LENGTH),
    ...(mark.source === own.source ? {} : { source: screen.path(mark.source) }),
  };
}

function toCycleReport(
  cycle: Cycle,
  analysis: Analysis,
  wastedUsd: number,
  screen: Screen,
  brief: boolean,
): CycleReport {
  const observed = analysis.observed.get(cycle) ?? [];
  const name = (text: string | undefined): string | null => (text ? screen.line(text, QUOTE_LENGTH) : null);
  const scripts = cycle.scripts.map((script) => ({
    name: screen.line(script.name),
    status: script.status,
    inferred: script.inferred,
  }));
  return {
    id: screen.path(cycle.id),
    source: screen.path(cycle.source),
    sources: cycle.sources.map(screen.path),
    isCopy: analysis.copies.has(cycle),
    format: cycle.format,
    sessionId: name(cycle.sessionId),
    instance: name(cycle.instance),
    task: name(cycle.task),
    repository: name(cycle.repository),
    pullRequests: cycle.pullRequests,
    startedAt: toIso(cycle.startedAt),
    endedAt: toIso(cycle.endedAt),
    outcome: outcomeOf(cycle, analysis),
    decision: cycle.decision,
    preflight: cycle.boundaries.preflight ? { scripts } : null,
    boundaries: Object.fromEntries(
      BOUNDARY_NAMES.map((each) => [each, toBoundary(cycle.boundaries[each], cycle, screen, brief)]),
    ) as CycleReport['boundaries'],
    toolCalls: cycle.toolCalls,
    failures: cycle.failures,
    usage: shownUsage(cycle.usage),
    wastedUsd: rounded(wastedUsd) ?? 0,
    subAgents: cycle.subAgents.map(({ id, source, toolCalls, usage }) => ({
      id: screen.line(id),
      source: screen.path(source),
      toolCalls,
      usage: shownUsage(usage),
    })),
    findings: observed.filter((each) => !brief || isFault(each)).map((each) => toFinding(each, screen, cycle)),
  };
}

export function firstDivergent({ cycles, observed, across, copies }: Analysis): Cycle | undefined {
  const diverged = new Set(across.filter(isFault).map((each) => each.divergesAt ?? each.cycles?.[0]));
  return cycles.find((cycle) => diverged.has(cycle) || (!copies.has(cycle) && observed.get(cycle)?.some(isFault)));
}

/** Every text that the report will show, so that only those need looking up. */
function quotedTexts(analysis: Analysis, brief: boolean): Quoted {
  const { quoted, quote, quoteFinding } = createQuotes(analysis);
  for (const [cycle, findings] of analysis.observed) {
    for (const text of [cycle.instance, cycle.task, cycle.repository, ...cycle.scripts.map(({ name }) => name)])
      quote(cycle.source, text);
    for (const mark of brief ? [] : Object.values(cycle.boundaries)) if (mark) quote(mark.source, mark.text);
    for (const finding of findings) if (!brief || isFault(finding)) quoteFinding(finding, cycle);
  }
  return quoted;
}

/** `brief` leaves out the texts that an overview of many cycles does not print, which spares looking them up. */
export const screenFor = (analysis: Analysis, brief = false): Promise<Screen> =>
  createScreen(analysis, quotedTexts(analysis, brief));

/** Faults first, and among them the costliest. */
export const findingsAcross = ({ across }: Analysis, screen: Screen): Finding[] =>
  across
    .map((each) => toFinding(each, screen, undefined))
    .sort(
      (a, b) =>
        Number(a.severity === 'info') - Number(b.severity === 'info') || (b.wastedUsd ?? 0) - (a.wastedUsd ?? 0),
    );

export const gapsOf = ({ problems, failed, unknownRecords, notes }: Analysis, screen: Screen): Gaps => ({
  problems: problems.map(({ source, line, message }) => ({
    source: screen.path(source),
    line,
    message: screen.line(message, 2 * QUOTE_LENGTH),
  })),
  complete: !failed,
  unknownRecords: Object.fromEntries([...unknownRecords].map(([type, count]) => [screen.line(type), count])),
  notes: notes.map((note) => screen.line(note)),
});

export function buildReport(analysis: Analysis, screen: Screen, brief = false): Report {
  const wasted = wastedByCycle(analysis);
  const totals = totalsOf(analysis, wasted);
  const first = firstDivergent(analysis);
  return {
    schemaVersion: 1,
    cycles: [...analysis.observed.keys()].map((cycle) =>
      toCycleReport(cycle, analysis, wasted.get(cycle) ?? 0, screen, brief),
    ),
    findings: findingsAcross(analysis, screen),
    firstDivergent: first ? screen.path(first.id) : null,
    totals: { ...totals, usage: shownUsage(totals.usage), wastedUsd: rounded(totals.wastedUsd) ?? 0 },
    ...gapsOf(analysis, screen),
  };
}
