import type { BoundaryName, Usage } from '../cycle/cycle.ts';
import { tokenCount } from '../cycle/usage.ts';
import { count, dollars, duration, minuteOf, number } from '../util/words.ts';
import type { CycleReport, Evidence, Finding, Report } from './report.ts';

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

export const isFault = ({ severity }: Finding): boolean => severity !== 'info';

export const cost = ({ costUsd, lowerBound }: Usage): string | undefined =>
  costUsd === null ? undefined : `${lowerBound ? '≥' : ''}${dollars(costUsd)}`;

export const clock = (iso: string | null): string => iso?.slice(11, 19) ?? '';

export const joined = (...parts: (string | false | null | undefined | 0)[]): string =>
  parts.filter(Boolean).join(' · ');

export function elapsed({ startedAt, endedAt }: CycleReport): string | undefined {
  return startedAt && endedAt && endedAt > startedAt
    ? duration(Date.parse(endedAt) - Date.parse(startedAt))
    : undefined;
}

/** What follows `Cycle 1126` in a report's first line. */
export function cycleFacts(cycle: CycleReport): string {
  const { task, repository, instance, startedAt, usage } = cycle;
  return joined(task, repository, instance, startedAt && `${minuteOf(startedAt)} UTC`, elapsed(cycle), cost(usage));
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
  return source ? `${source.split(/[/\\!]/).at(-1)}:${line}` : `line ${line}`;
}

/** A session id is told apart by its first block. */
export const shortId = (id: string): string =>
  id.replace(/^([\da-f]{8}-[\da-f]{4})-[\da-f]{4}-[\da-f]{4}-[\da-f]{12}/, '$1');

export function describeTokens(usage: Usage): string | undefined {
  if (tokenCount(usage) === 0) return undefined;
  const output = `${usage.lowerBound ? '≥' : ''}${number(usage.output)} out`;
  return `tokens: ${number(usage.input)} in, ${output}, ${number(usage.cacheRead)} cache read, ${number(usage.cacheWrite)} cache write`;
}

export function describeFailures({ failures }: CycleReport): string | undefined {
  const sum = (of: 'count' | 'hidden' | 'unrecovered'): number => failures.reduce((total, each) => total + each[of], 0);
  if (failures.length === 0) return undefined;
  const kinds = failures.map((each) => `${each.count} ${each.kind}`).join(', ');
  const fate = sum('unrecovered') ? `${sum('unrecovered')} not recovered` : 'recovered';
  return `${count(sum('count'), 'failure')} (${kinds}${sum('hidden') ? `; ${sum('hidden')} hidden` : ''}), ${fate}`;
}

export function describeSubAgents({ subAgents }: CycleReport): string | undefined {
  if (subAgents.length === 0) return undefined;
  const calls = subAgents.reduce((sum, each) => sum + each.toolCalls, 0);
  const priced = subAgents.every(({ usage }) => usage.costUsd !== null);
  const spent = subAgents.reduce((sum, { usage }) => sum + (usage.costUsd ?? 0), 0);
  const lowerBound = subAgents.some(({ usage }) => usage.lowerBound) ? '≥' : '';
  return `besides, ${count(subAgents.length, 'sub-agent')}: ${joined(count(calls, 'tool call'), priced && `${lowerBound}${dollars(spent)}`)}`;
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

/** What a cycle without faults did. */
export function allClear({ outcome }: CycleReport): string {
  if (outcome === 'error') return 'Its runner recorded a failure, but the input does not show why';
  return outcome === 'skipped' ? 'No fault found: no session ran' : 'No fault found';
}

export function describeTotals({ totals, cycles }: Report): string[] {
  const outcomes = (['error', 'warning', 'worked', 'read-only', 'idle', 'unknown', 'skipped'] as const).flatMap(
    (outcome) => {
      const amount = cycles.filter((cycle) => cycle.outcome === outcome).length;
      return amount
        ? `${number(amount)} ${outcome === 'error' || outcome === 'warning' ? `with ${outcome}s` : outcome}`
        : [];
    },
  );
  const spent = cost(totals.usage);
  const money = joined(
    spent && `${spent} spent`,
    totals.wastedUsd && `${dollars(totals.wastedUsd)} wasted`,
    totals.unpriced && `${count(totals.unpriced, 'cycle')} without a price`,
  );
  const lines = [
    joined(outcomes.join(', '), totals.toolCalls && count(totals.toolCalls, 'tool call'), money),
    describeTokens(totals.usage),
  ];
  return lines.filter((line) => line !== undefined);
}
