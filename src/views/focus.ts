import type { Cycle } from '../cycle/cycle.ts';
import type { Analysis } from '../pipeline/analysis.ts';
import { reportOn } from '../pipeline/inspect.ts';
import type { Screen } from '../pipeline/screen.ts';
import { buildReport, firstDivergent } from '../report/build.ts';
import type { CycleReport, Finding, Gaps } from '../report/report.ts';
import { InputError } from '../util/errors.ts';
import { count } from '../util/words.ts';

/** An analysis of which one cycle is shown. Nothing in it is redacted. */
export interface Focus extends Analysis {
  cycle: Cycle;
}

/** What every view of one cycle starts with. All of its text is already redacted. */
export interface CycleView extends Gaps {
  schemaVersion: 1;
  cycle: CycleReport;
  /** The findings across cycles that concern this one. */
  acrossCycles: Finding[];
}

const MOST_NAMED = 6;

/** `1120, 1123, 1126`, or the first and the last of many. */
export function nameCycles(cycles: Cycle[]): string {
  const ids = cycles.map(({ id }) => id);
  const most = ids.some((id) => id.length > 12) ? 2 : MOST_NAMED;
  return (ids.length > most ? [...ids.slice(0, most - 1), '…', ids.at(-1)] : ids).join(', ');
}

/** Why the inputs gave no cycle, in one redacted line. */
export async function whyNoCycle(analysis: Analysis): Promise<string> {
  const { problems, notes } = await reportOn(analysis);
  const problem = problems.find(({ line }) => line === null);
  return analysis.failed && problem ? `${problem.source}: ${problem.message}` : (notes.at(-1) ?? 'there is no cycle');
}

export function narrow(analysis: Analysis, cycle: Cycle, ...notes: string[]): Focus {
  return {
    ...analysis,
    cycle,
    cycles: [cycle],
    observed: new Map([[cycle, analysis.observed.get(cycle) ?? []]]),
    across: analysis.across.filter(({ cycles }) => cycles?.includes(cycle)),
    notes: [...analysis.notes, ...notes],
  };
}

function choose(analysis: Analysis, cycles: Cycle[]): [cycle: Cycle | undefined, why: string] {
  // One transcript beside the runner's records is what the user came for.
  const sessions = cycles.filter(({ hasTranscript }) => hasTranscript);
  if (sessions.length === 1) return [sessions[0], 'the only one with a transcript'];
  const divergent = firstDivergent({ ...analysis, cycles });
  if (divergent) return [divergent, 'the first that diverged'];
  return [
    sessions.findLast(({ subAgentId }) => !subAgentId) ?? cycles.at(-1),
    `the newest${sessions.length ? ' session' : ''}, as none diverged`,
  ];
}

/** The only cycle. Of several, the one that a user most likely wants; a note says which, and how to choose. */
export async function focusOn(analysis: Analysis, cycles: Cycle[] = analysis.cycles): Promise<Focus> {
  const [cycle, why] = cycles.length > 1 ? choose(analysis, cycles) : [cycles[0]];
  if (!cycle) throw new InputError(await whyNoCycle(analysis));
  if (!why) return narrow(analysis, cycle);
  const choice = `Of ${count(cycles.length, 'cycle')}, this is ${cycle.id}, ${why}.`;
  return narrow(analysis, cycle, `${choice} For another, name its file or give --cycle ID (${nameCycles(cycles)}).`);
}

export function viewOf(focus: Focus, screen: Screen): CycleView {
  const { cycles, findings, problems, complete, unknownRecords, notes } = buildReport(focus, screen);
  const cycle = cycles[0] as CycleReport;
  return { schemaVersion: 1, cycle, acrossCycles: findings, problems, complete, unknownRecords, notes };
}

export const findingsIn = ({ cycle, acrossCycles }: CycleView): Finding[] => [...cycle.findings, ...acrossCycles];
