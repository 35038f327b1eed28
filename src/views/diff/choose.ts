import type { Cycle } from '../../cycle/cycle.ts';
import type { Analysis } from '../../pipeline/analysis.ts';
import { createFilter } from '../../pipeline/filters.ts';
import { firstDivergent, outcomeOf } from '../../report/build.ts';
import { isFaulty } from '../../report/standing.ts';
import { InputError } from '../../util/errors.ts';
import { count } from '../../util/words.ts';
import { type Focus, nameCycles, narrow, whyNoCycle } from '../focus.ts';

export type Sides = [good: Focus, bad: Focus];

const HOW = 'with --cycle GOOD,BAD';

async function cyclesOf(analysis: Analysis): Promise<Cycle[]> {
  if (analysis.cycles.length === 0) throw new InputError(await whyNoCycle(analysis));
  return analysis.cycles;
}

/** The cycle that an id names, or the input's only one. */
export async function sideOf(analysis: Analysis, id: string | undefined, side: string): Promise<Focus> {
  const all = await cyclesOf(analysis);
  const [cycle, ...others] = id === undefined ? all : all.filter(createFilter({ cycle: [id] }));
  if (!cycle) throw new InputError(`there is no cycle ${id}; the input holds ${nameCycles(all)}`);
  if (id === undefined && others.length > 0)
    throw new InputError(`${side} holds ${count(all.length, 'cycle')} (${nameCycles(all)}); choose ${HOW}`);
  return narrow(analysis, others.find((each) => each.id === id) ?? cycle);
}

/** The first cycle that diverged, and the nearest healthy one: of its task and before it, where there is one. */
export async function sidesIn(analysis: Analysis): Promise<Sides> {
  const cycles = await cyclesOf(analysis);
  if (cycles.length === 1) throw new InputError('diff needs two cycles, and this input holds one; name GOOD and BAD');
  const divergent = firstDivergent(analysis);
  const at = divergent ? cycles.indexOf(divergent) : -1;
  const bad = cycles.length === 2 && at < 0 ? cycles[1] : cycles[at];
  const nearest = [...cycles.slice(0, Math.max(at, 0)).reverse(), ...cycles.slice(at + 1)].filter(
    (each) => each !== bad,
  );
  const healthy = nearest.filter((each) => cycles.length === 2 || !isFaulty({ outcome: outcomeOf(each, analysis) }));
  const alike = healthy.filter(({ hasTranscript }) => hasTranscript === bad?.hasTranscript);
  const good = alike.find(({ task }) => task === bad?.task) ?? alike[0] ?? healthy[0];
  if (!good || !bad) {
    const why = bad ? 'none is healthy' : 'none diverged';
    throw new InputError(`of ${count(cycles.length, 'cycle')} (${nameCycles(cycles)}) ${why}; choose two ${HOW}`);
  }
  const why = at < 0 ? 'the later one' : 'the first that diverged';
  const note = `Of ${count(cycles.length, 'cycle')}, this compares ${good.id} with ${bad.id}, ${why}. Choose others ${HOW}.`;
  return [narrow(analysis, good), narrow(analysis, bad, note)];
}
