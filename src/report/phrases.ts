import type { BoundaryName } from '../cycle/cycle.ts';
import { fileName } from '../util/text.ts';
import { count, duration, minuteOf } from '../util/words.ts';
import { cost, joined } from './figures.ts';
import type { CycleReport, Evidence, Finding, Outcome, Report } from './report.ts';
import { isFault } from './standing.ts';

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

export const clock = (iso: string | null): string => iso?.slice(11, 19) ?? '';

export function elapsed({ startedAt, endedAt }: CycleReport): string | undefined {
  return startedAt && endedAt && Date.parse(endedAt) - Date.parse(startedAt) >= 1000
    ? duration(Date.parse(endedAt) - Date.parse(startedAt))
    : undefined;
}

/** What follows `Cycle 1126` in a report's first line. */
function cycleFacts(cycle: CycleReport): string {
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

/** `Cycle 1126 · SHOP-140 · storefront · …` */
export const titleOf = (cycle: CycleReport): string => joined(`Cycle ${cycle.id}`, cycleFacts(cycle));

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

/** `lines 5, 42`, or each place in full where they are not all plain lines. */
export function places(evidence: Evidence[]): string {
  const all = [...new Set(evidence.map(place))];
  const isPlain = all.length > 1 && all.every((each) => each.startsWith('line '));
  return isPlain ? `lines ${all.map((each) => each.slice('line '.length)).join(', ')}` : all.join(', ');
}

/** Returns a function that is shown the evidence of one finding after another, and says if all of it came before. */
export function followQuotes(): (evidence: Evidence[]) => boolean {
  const shown = new Set<string>();
  return (evidence) => {
    const before = shown.size;
    for (const each of evidence) shown.add(`${place(each)} ${each.text}`);
    return evidence.length > 0 && shown.size === before;
  };
}

/** Both ends of a UUID, since those that count or hold a time begin alike. */
export const shortId = (id: string): string =>
  id.replace(/\b([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{8}([\da-f]{4})\b/, '$1…$2');

/** All that concerns the one cycle of a report: its faults, those across cycles, then its notes. */
export function findingsOn({ findings }: CycleReport, report: Report): Finding[] {
  const all = [...findings, ...report.findings];
  return [...all.filter(isFault), ...all.filter((each) => !isFault(each))];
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
