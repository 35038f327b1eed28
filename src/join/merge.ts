import { BOUNDARY_NAMES, type Cycle, type RunnerFact, type Usage } from '../cycle/cycle.ts';
import { describeScripts } from '../cycle/launch.ts';
import { tokenCount } from '../cycle/usage.ts';
import { type Group, statedDecision } from './group.ts';
import { mergeScripts } from './scripts.ts';

/** What a runner states wins over a transcript's sums. A record with tokens has the exact cost; a log rounds it. */
function mergeUsage(group: Group): Usage {
  const stated = group.filter(({ hasTranscript }) => !hasTranscript).map(({ usage }) => usage);
  const counted = stated.find((usage) => tokenCount(usage) > 0);
  const base = counted ?? group[0].usage;
  const costUsd = counted?.costUsd ?? stated.find((usage) => usage.costUsd)?.costUsd ?? group[0].usage.costUsd;
  return { ...base, costUsd };
}

/** Copies of a record, such as a log and the pod's output, state each fact once. */
function mergeFacts(group: Group): RunnerFact[] {
  const known = new Set<string>();
  const keyOf = ({ kind, time, text }: RunnerFact): string => `${kind} ${time} ${text}`;
  return group.flatMap(({ runner }) => {
    const fresh = runner.filter((fact) => !known.has(keyOf(fact)));
    for (const fact of fresh) known.add(keyOf(fact));
    return fresh;
  });
}

/** A transcript stops short where the runner killed the session, and only the runner knows why. */
function mergeEnding([lead, ...others]: Group): Cycle['ending'] {
  const stated = others.flatMap(({ ending }) => ending ?? []);
  const fault = stated.find(({ reason }) => reason !== 'completed' && reason !== 'cut-off');
  if (lead.hasTranscript && lead.ending && lead.ending.reason !== 'cut-off') return lead.ending;
  return fault ?? lead.ending ?? stated[0] ?? null;
}

/** One cycle from all its records. The fullest transcript leads, and the others fill in what it lacks. */
export function mergeGroup(records: Group): Cycle {
  if (records.length === 1) return records[0];
  const fullest = records.reduce((best, each) =>
    each.hasTranscript && (each.endedAt ?? 0) > (best.endedAt ?? 0) ? each : best,
  );
  const group: Group = [fullest, ...records.filter((each) => each !== fullest && !each.hasTranscript)];
  const first = <Value>(of: (cycle: Cycle) => Value | null | undefined): Value | undefined =>
    group.map(of).find((value) => value !== null && value !== undefined) ?? undefined;
  // A session's own times stand. Without one, the records together give the span.
  const time = (key: 'startedAt' | 'endedAt', pick: (...times: number[]) => number): number | null => {
    const times = group.flatMap((cycle) => cycle[key] ?? []);
    return fullest.hasTranscript || times.length === 0 ? (times[0] ?? null) : pick(...times);
  };

  const decision = first(statedDecision) ?? first((cycle) => cycle.decision) ?? null;
  // A transcript that was attached to a skipped cycle began with a preflight run of its own.
  const launched = group.filter((cycle) => cycle.decision === decision || cycle.decision === null);
  const scripts = launched.map((cycle) => cycle.scripts).reduce(mergeScripts, []);
  const boundaries = { ...fullest.boundaries };
  for (const name of BOUNDARY_NAMES) {
    const tellers = name === 'preflight' || name === 'decision' ? launched : group;
    boundaries[name] = tellers.find((cycle) => cycle.boundaries[name])?.boundaries[name] ?? null;
  }
  if (boundaries.preflight) boundaries.preflight = { ...boundaries.preflight, text: describeScripts(scripts) };

  return {
    ...fullest,
    cycleId: first((cycle) => cycle.cycleId),
    sessionId: first((cycle) => cycle.sessionId),
    instance: first((cycle) => cycle.instance),
    task: first((cycle) => cycle.task),
    repository: first((cycle) => cycle.repository),
    branch: first((cycle) => cycle.branch),
    version: first((cycle) => cycle.version),
    headless: first((cycle) => cycle.headless),
    resumed: first((cycle) => cycle.resumed),
    sources: [...new Set([fullest, ...records].flatMap(({ sources }) => sources))],
    startedAt: time('startedAt', Math.min),
    endedAt: time('endedAt', Math.max),
    decision,
    scripts,
    boundaries,
    payloadAt: launched.find(({ payloadAt }) => payloadAt)?.payloadAt ?? null,
    saidNoWork: fullest.hasTranscript ? fullest.saidNoWork : group.some(({ saidNoWork }) => saidNoWork),
    usage: mergeUsage(group),
    finalMessage: fullest.hasTranscript ? fullest.finalMessage : (first((cycle) => cycle.finalMessage) ?? null),
    ending: mergeEnding(group),
    runner: mergeFacts(group),
    lastStatus: first((cycle) => cycle.lastStatus) ?? null,
    now: group.reduce((newest, { now }) => ((now ?? 0) > (newest ?? 0) ? now : newest), fullest.now),
    observed: group.flatMap(({ observed }) => observed),
  };
}
