import type { Act, Call, Failure, Step } from '../cycle.ts';

/** Other acts whose success shows that the aim of this one was met. */
const ALSO_MET_BY: Partial<Record<Act, Act[]>> = {
  push: ['pr'],
  pr: ['pr-update'],
  install: ['test', 'build'],
  build: ['commit'],
  run: ['test', 'build'],
};

/** Acts where one success does not stand for another unless it has the same aim. */
const BY_AIM = new Set<Act>(['read', 'wait', 'run', 'edit', 'comment', 'note']);

/** The aims that a successful step meets. */
function aimsMet({ act, aim, repository }: Step): string[] {
  const looks = act === 'wait' ? [`read ${aim}`] : [];
  return [act, `${act} ${aim}`, `${act} in ${repository ?? '?'}`, ...looks];
}

function aimsThatRecover(step: Step, failure: Failure): string[] {
  const { act, aim, repository } = step;
  const acts = [act, ...(ALSO_MET_BY[act] ?? [])];
  if (act === 'push' || act === 'pr') {
    return repository ? acts.flatMap((each) => [`${each} in ${repository}`, `${each} in ?`]) : acts;
  }
  // Another program can stand in for a missing one, and another command for a refused or mistyped one.
  const anyRoute =
    aim !== 'tracker' && (failure.kind === 'missing-tool' || failure.kind === 'permission' || !failure.external);
  if (!BY_AIM.has(act) || (anyRoute && act !== 'comment' && aim !== 'code-host')) return acts;
  return [`${act} ${aim}`, ...(act === 'wait' ? [`read ${aim}`] : [])];
}

/** Marks each failure whose aim a later call met, by any route. */
export function markRecoveries(calls: Call[]): void {
  const first = calls.findIndex((call) => call.failure);
  const met = new Set<string>();
  for (let at = calls.length - 1; at >= first && first >= 0; at--) {
    const { steps, failure } = calls[at] as Call;
    if (failure) {
      const failed = steps.filter((step) => step.outcome === 'failed');
      for (const step of failed)
        step.recovered = failure.recovered || aimsThatRecover(step, failure).some((aim) => met.has(aim));
      failure.recovered = failed.every((step) => step.recovered);
    }
    for (const step of steps) {
      if (step.outcome === 'done') for (const aim of aimsMet(step)) met.add(aim);
    }
  }
}
