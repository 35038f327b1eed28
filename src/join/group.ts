import type { Cycle } from '../cycle/cycle.ts';
import type { Decision } from '../formats/event.ts';
import { DAY } from '../util/time.ts';
import { addTo, createTimeline } from './lookup.ts';
import { lacksZone } from './zone.ts';

/** The records of one cycle. A transcript comes first. */
export type Group = [Cycle, ...Cycle[]];

/** How far a runner's clock may stand from the session's first or last record. */
const REACH = 30_000;

export const statedDecision = ({ runner }: Cycle): Decision | undefined =>
  runner.find((fact) => fact.kind === 'decision')?.decision;

const differ = <Value>(a: Value | undefined, b: Value | undefined): boolean =>
  a !== undefined && b !== undefined && a !== b;
const sessionStart = (cycle: Cycle): number | null => cycle.boundaries.decision?.time ?? cycle.startedAt;
const gap = (a: Cycle, b: Cycle): number =>
  a.endedAt === null || b.endedAt === null ? 0 : Math.abs(a.endedAt - b.endedAt);

/** Records that name a cycle best go first, so that the vaguer ones find them. */
function rank(cycle: Cycle): number {
  if (cycle.hasTranscript) return 0;
  if (!cycle.cycleId && !lacksZone(cycle)) return 5;
  if (cycle.decision === 'skip' || cycle.decision === 'error') return lacksZone(cycle) ? 7 : 6;
  if (lacksZone(cycle)) return 3;
  return cycle.sessionId ? 1 : 2;
}

function contradict(a: Cycle, b: Cycle): boolean {
  if (a.source === b.source && !a.cycleId) return true;
  if (differ(a.cycleId, b.cycleId) || differ(a.sessionId, b.sessionId)) return true;
  if (a.hasTranscript && b.hasTranscript)
    return !a.cycleId || !b.cycleId || a.sessionId !== b.sessionId || a.subAgentId !== b.subAgentId;
  // A session can be stored under the number of the orphan before it.
  return Boolean(a.subAgentId) || differ(statedDecision(a), statedDecision(b));
}

/** A number is unique only within one dashboard, and until its database is reset. Where in doubt, the times must be close. */
function mayShareNumber(a: Cycle, b: Cycle): boolean {
  if (differ(a.instance, b.instance)) return false;
  const isOneDashboard = a.instance !== undefined && b.instance !== undefined && a.format !== b.format;
  return isOneDashboard || gap(a, b) < 2 * DAY || !/^\d+$/.test(a.cycleId ?? '');
}

/** Time alone joins only what different writers say of a session that a runner started, or two copies of a record. */
function mayShareTime(a: Cycle, b: Cycle): boolean {
  if (differ(a.instance, b.instance)) return false;
  if (a.format === b.format) return a.startedAt === b.startedAt && a.endedAt === b.endedAt;
  const isNamed = (cycle: Cycle): boolean => cycle.instance !== undefined || lacksZone(cycle);
  return a.decision === 'start' && b.decision === 'start' && isNamed(a) && isNamed(b);
}

/** Sorts records into cycles: by number, else by session, else by when the session finished or began. */
export function groupRecords(cycles: Cycle[]): Group[] {
  const groups: Group[] = [];
  const byNumber = new Map<string, Group[]>();
  const bySession = new Map<string, Group[]>();
  const byFinish = createTimeline<Group>(REACH);
  const byStart = createTimeline<Group>(REACH);

  function findGroup(cycle: Cycle): Group | undefined {
    const closest = (found: { item: Group; distance: number }[], mayShare: typeof contradict): Group | undefined =>
      found
        .filter(({ item }) => item.every((member) => !contradict(member, cycle) && mayShare(member, cycle)))
        .sort((a, b) => a.distance - b.distance)[0]?.item;
    const under = (index: Map<string, Group[]>, key = ''): { item: Group; distance: number }[] =>
      (index.get(key) ?? []).map((item) => ({ item, distance: gap(item[0], cycle) }));

    const numbered = closest(under(byNumber, cycle.cycleId), mayShareNumber);
    if (numbered || cycle.hasTranscript) return numbered;
    return (
      closest(under(bySession, cycle.sessionId), () => true) ??
      closest(byFinish.near(cycle.endedAt), mayShareTime) ??
      closest(byStart.near(sessionStart(cycle)), mayShareTime)
    );
  }

  for (const cycle of cycles.toSorted((a, b) => rank(a) - rank(b))) {
    const found = findGroup(cycle);
    const group = found ?? [cycle];
    if (found) found.push(cycle);
    else groups.push(group);
    addTo(byNumber, cycle.cycleId, group);
    addTo(bySession, cycle.sessionId, group);
    byFinish.add(cycle.endedAt, group);
    byStart.add(sessionStart(cycle), group);
  }
  return groups;
}
