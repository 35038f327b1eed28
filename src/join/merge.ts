import { BOUNDARY_NAMES, type Cycle, type RunnerFact, type Usage } from '../cycle/cycle.ts';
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
  const sourceOf = new Map<string, string>();
  return group
    .flatMap(({ runner }) => runner)
    .filter(({ kind, time, text, source }) => {
      const key = `${kind} ${time} ${text}`;
      if (!sourceOf.has(key)) sourceOf.set(key, source);
      return sourceOf.get(key) === source;
    });
}

/** A transcript stops short where the runner killed the session, and only the runner knows why. */
function mergeEnding([lead, ...others]: Group): Cycle['ending'] {
  const stated = others.find(({ ending }) => ending)?.ending ?? null;
  const explainsCut = lead.ending?.reason === 'cut-off' && stated !== null && stated.reason !== 'completed';
  return explainsCut ? stated : (lead.ending ?? stated);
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

  const decider = group.find(statedDecision);
  const decision = decider?.decision ?? first((cycle) => cycle.decision) ?? null;
  const boundaries = { ...fullest.boundaries };
  for (const name of BOUNDARY_NAMES) boundaries[name] = first((cycle) => cycle.boundaries[name]) ?? null;
  if (decider && decision !== fullest.decision) boundaries.decision = decider.boundaries.decision;

  const cycleId = first((cycle) => cycle.cycleId);
  return {
    ...fullest,
    id: cycleId ?? fullest.id,
    cycleId,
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
    scripts: group.map(({ scripts }) => scripts).reduce(mergeScripts),
    boundaries,
    usage: mergeUsage(group),
    finalMessage: fullest.hasTranscript ? fullest.finalMessage : (first((cycle) => cycle.finalMessage) ?? null),
    ending: mergeEnding(group),
    runner: mergeFacts(group),
  };
}
