import type { BoundaryName, Usage } from '../cycle/cycle.ts';
import { tokenCount } from '../cycle/usage.ts';
import { count, dollars, duration, minuteOf, number } from '../util/words.ts';
import type { CycleReport, Evidence, Finding, Outcome, Report } from './report.ts';
import { isFault, OUTCOMES, spentOn, standingsOf } from './standing.ts';

/** The wording that all renderers share. */

export const BOUNDARY_LABELS: Record<BoundaryName, string> = {
  preflight: 'preflight',
  decision: 'decision',
  working: 'working',
  toolCall: 'tool call',
  failure: 'failure',
  externalFailure: 'external',
  finalUpdate: 'final update',
};

export const SYMBOLS = {
  error: '✖',
  warning: '▲',
  info: 'ℹ',
  worked: '✔',
  'read-only': '◇',
  idle: '○',
  unknown: '?',
  skipped: '·',
};

export { isFault };

export const cost = ({ costUsd, lowerBound }: Pick<Usage, 'costUsd' | 'lowerBound'>): string | undefined =>
  costUsd === null ? undefined : `${lowerBound ? '≥' : ''}${dollars(costUsd)}`;

export const clock = (iso: string | null): string => iso?.slice(11, 19) ?? '';

export const joined = (...parts: (string | false | null | undefined | 0)[]): string =>
  parts.filter(Boolean).join(' · ');

export function elapsed({ startedAt, endedAt }: CycleReport): string | undefined {
  return startedAt && endedAt && Date.parse(endedAt) - Date.parse(startedAt) >= 1000
    ? duration(Date.parse(endedAt) - Date.parse(startedAt))
    : undefined;
}

/** What follows `Cycle 1126` in a report's first line. */
export function cycleFacts(cycle: CycleReport): string {
  const { task, repository, instance, startedAt, usage } = cycle;
  return joined(
    task && shortId(task),
    repository,
    instance,
    startedAt && `${minuteOf(startedAt)} UTC`,
    elapsed(cycle),
    cost(usage),
  );
}

/** The name, or how many there are. */
export function nameOrCount(values: (string | null)[], noun: string): string | undefined {
  const names = [...new Set(values)].filter((name) => name !== null);
  return names.length > 1 ? count(names.length, noun) : names[0];
}

/** `2026-08-03 13:33 to 19:01 UTC` */
export function timeSpan(first?: string | null, last?: string | null): string | undefined {
  if (!first) return undefined;
  const [from, to] = [minuteOf(first), minuteOf(last ?? first)];
  return from === to ? `${from} UTC` : `${from} to ${to.startsWith(from.slice(0, 10)) ? to.slice(11) : to} UTC`;
}

export function batchFacts({ cycles, totals }: Report): string {
  const distinct = (field: 'task' | 'instance'): string | undefined =>
    nameOrCount(
      cycles.map((cycle) => cycle[field]),
      field,
    );
  const times = cycles.flatMap(({ startedAt }) => startedAt ?? []);
  return joined(distinct('task'), distinct('instance'), timeSpan(times[0], times.at(-1)), cost(totals.usage));
}

/** `false-positive-start/handled-ci-failure` */
export const findingName = ({ rule, cause }: Finding): string => (cause ? `${rule}/${cause}` : rule);

export const findingFacts = (finding: Finding): string =>
  joined(
    findingName(finding),
    `layer: ${finding.boundary}`,
    finding.confidence !== 'high' && `${finding.confidence} confidence`,
  );

/** `line 5`, with its cycle or its file where that is not the report's own. */
export function place({ line, source, cycle }: Pick<Evidence, 'line' | 'source' | 'cycle'>): string {
  if (cycle) return `${shortId(cycle)} line ${line}`;
  return source ? `${fileName(source)}:${line}` : `line ${line}`;
}

export const fileName = (source: string): string => source.split(/[/\\!]/).at(-1) ?? source;

/** Both ends of a UUID, since those that count or hold a time begin alike. */
export const shortId = (id: string): string =>
  id.replace(/\b([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{8}([\da-f]{4})\b/, '$1…$2');

/** All that concerns the one cycle of a report: its faults, those across cycles, then its notes. */
export function findingsOn({ findings }: CycleReport, report: Report): Finding[] {
  const all = [...findings, ...report.findings];
  return [...all.filter(isFault), ...all.filter((each) => !isFault(each))];
}

/** `408M`, where the digits would say no more. */
export const roughly = (amount: number): string => (amount < 1e7 ? number(amount) : `${number(amount / 1e6)}M`);

export function describeTokens(usage: Usage): string | undefined {
  if (tokenCount(usage) === 0) return undefined;
  const output = `${usage.lowerBound ? '≥' : ''}${roughly(usage.output)} out`;
  return `tokens: ${roughly(usage.input)} in, ${output}, ${roughly(usage.cacheRead)} cache read, ${roughly(usage.cacheWrite)} cache write`;
}

export function describeFailures({ failures }: CycleReport): string | undefined {
  const sum = (of: 'count' | 'hidden' | 'unrecovered'): number => failures.reduce((total, each) => total + each[of], 0);
  if (failures.length === 0) return undefined;
  const [all, hidden, unrecovered] = [sum('count'), sum('hidden'), sum('unrecovered')];
  const kinds = failures.map((each) => (failures.length > 1 ? `${each.count} ${each.kind}` : each.kind)).join(', ');
  const some = (amount: number, what: string): string => (amount === all ? what : `${amount} ${what}`);
  const fate = unrecovered ? some(unrecovered, 'not recovered') : 'recovered';
  return `${count(all, 'failure')} (${kinds})${hidden ? `, ${some(hidden, 'hidden')}` : ''}, ${fate}`;
}

export function describeSubAgents(cycle: CycleReport): string | undefined {
  const { subAgents } = cycle;
  if (subAgents.length === 0) return undefined;
  const calls = subAgents.reduce((sum, each) => sum + each.toolCalls, 0);
  const priced = [cycle, ...subAgents].every(({ usage }) => usage.costUsd !== null);
  const whole = priced && `${cost(spentOn([cycle]))} in all`;
  return joined(`not counted above: ${count(subAgents.length, 'sub-agent')} with ${count(calls, 'tool call')}`, whole);
}

/** The lines under a cycle's boundaries. */
export function cycleCounts(cycle: CycleReport): string[] {
  const unpriced = cycle.usage.costUsd === null && tokenCount(cycle.usage) > 0 && 'no price for this model';
  const calls = cycle.toolCalls > 0 && count(cycle.toolCalls, 'tool call');
  const lines = [
    joined(calls, describeFailures(cycle)),
    joined(describeTokens(cycle.usage), unpriced),
    describeSubAgents(cycle),
  ];
  return lines.filter((line): line is string => Boolean(line));
}

const ALL_CLEAR: Partial<Record<Outcome, string>> = {
  error: 'Its runner recorded a failure, but the input does not show why',
  'read-only': 'No fault found: the session changed nothing',
  idle: 'No fault found: the session changed nothing',
  unknown: 'No fault found, but the input does not show what the session did',
  skipped: 'No fault found: no session ran',
};

/** What a cycle without faults did. */
export const allClear = ({ outcome }: CycleReport): string => ALL_CLEAR[outcome] ?? 'No fault found';

function describeOutcomes(report: Report): string {
  const standings = standingsOf(report);
  const parts = OUTCOMES.flatMap((outcome) => {
    const amount = standings.filter((each) => each.outcome === outcome).length;
    const [one, many] = { error: ['has an error', 'have errors'], warning: ['has a warning', 'have warnings'] }[
      outcome as string
    ] ?? [outcome, outcome];
    return amount ? count(amount, one as string, many) : [];
  });
  return `cycles: ${parts.join(', ')}`;
}

export function describeTotals(report: Report): string[] {
  const { usage, toolCalls, wastedUsd, unpriced, subAgents } = report.totals;
  const spent = cost(usage);
  const share = subAgents.costUsd ? `, ${dollars(subAgents.costUsd)}` : '';
  const lines = [
    describeOutcomes(report),
    joined(
      toolCalls && count(toolCalls, 'tool call'),
      spent && `${spent} spent`,
      wastedUsd && `${dollars(wastedUsd)} of it wasted`,
      unpriced && `${count(unpriced, 'cycle')} without a price`,
    ),
    describeTokens(usage),
    subAgents.count > 0 &&
      `the totals include ${count(subAgents.count, 'sub-agent')} (${count(subAgents.toolCalls, 'tool call')}${share})`,
  ];
  return lines.filter((line): line is string => Boolean(line));
}

export function describeUnknown(unknownRecords: Report['unknownRecords']): string | undefined {
  const types = Object.entries(unknownRecords).sort((a, b) => b[1] - a[1]);
  if (types.length === 0) return undefined;
  const named = types.slice(0, 3).map(([type, amount]) => `${type} (${number(amount)})`);
  return `passed over records of unknown types: ${named.join(', ')}${types.length > 3 ? ` and ${types.length - 3} more` : ''}`;
}
