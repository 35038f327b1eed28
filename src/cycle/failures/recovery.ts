import { isService, UPDATES } from '../calls/intent.ts';
import type { Act, Call, Failure, Step } from '../cycle.ts';

/** Other acts whose success shows that the aim of this one was met. */
const ALSO_MET_BY: Partial<Record<Act, Act[]>> = {
  push: ['pr'],
  pr: ['pr-update'],
  install: ['test', 'build'],
  build: ['commit'],
  run: ['test', 'build'],
  delegate: ['read', 'run', 'edit', 'test'],
};

/** Acts where one success does not stand for another unless it has the same aim. */
const BY_AIM = new Set<Act>(['read', 'wait', 'run', 'edit', 'note', 'operate']);

/** What an update is: a comment differs by where it goes, and a task's new status from a mere note on it. */
function updateOf({ act, aim, state }: Step): string {
  if (act === 'comment') return `comment ${aim}`;
  return act === 'task' && state ? 'task status' : act;
}

/** The aims that a successful step meets. `?` stands for a repository or a ticket that the step does not name. */
function aimsMet(step: Step): string[] {
  const { act, aim, repository = '?', task = '?' } = step;
  const aims = [act, `${act} ${aim}`];
  if (act === 'push' || UPDATES.has(act)) {
    aims.push(`${act} in ${repository}`, updateOf(step), `${updateOf(step)} on ${task}`);
  }
  if (act === 'test')
    aims.push(...(step.tests?.partial ? step.tests.files.map((file) => `test of ${file}`) : ['all tests']));
  if (act === 'task') aims.push(`task on ${task}`);
  if (act === 'wait') aims.push(`read ${aim}`);
  if (step.state === 'own-pr' && step.pullRequest) aims.push('pr', 'pr in ?');
  return aims;
}

function aimsThatRecover(step: Step, failure: Failure): string[] {
  const { act, aim, repository, task } = step;
  const acts = [act, ...(ALSO_MET_BY[act] ?? [])];
  if (act === 'push' || act === 'pr') {
    return repository ? acts.flatMap((each) => [`${each} in ${repository}`, `${each} in ?`]) : acts;
  }
  if (act === 'task' || act === 'transition' || act === 'comment') {
    // A call that the agent got wrong may have named the wrong ticket.
    const update = updateOf(step);
    return task && failure.external ? [`${update} on ${task}`, `${update} on ?`] : [update];
  }
  if (aim === 'git-remote') return ['read git-remote', 'edit', 'push'];
  // Another program can stand in for a missing one, and another command for a refused or mistyped one.
  const anyRoute = failure.kind === 'missing-tool' || failure.kind === 'permission' || !failure.external;
  if (!BY_AIM.has(act) || (anyRoute && !isService(aim))) return acts;
  return [`${act} ${aim}`, ...(act === 'wait' ? [`read ${aim}`] : [])];
}

function isMet(step: Step, failure: Failure, met: Set<string>): boolean {
  if (failure.kind !== 'test' || step.tests?.partial !== false)
    return aimsThatRecover(step, failure).some((aim) => met.has(aim));
  // A part of the suite stands for the whole only if it is every file that failed.
  const { files } = step.tests;
  return met.has('all tests') || (files.length > 0 && files.every((file) => met.has(`test of ${file}`)));
}

/** Marks each failure whose aim a later call met, by any route. */
export function markRecoveries(calls: Call[]): void {
  const first = calls.findIndex((call) => call.failure);
  const met = new Set<string>();
  for (let at = calls.length - 1; at >= first && first >= 0; at--) {
    const { steps, failure } = calls[at] as Call;
    if (failure) {
      const failed = steps.filter((step) => step.outcome === 'failed');
      for (const step of failed) step.recovered = failure.recovered || isMet(step, failure, met);
      failure.recovered = failed.every((step) => step.recovered);
    }
    for (const step of steps) {
      if (step.outcome === 'done') for (const aim of aimsMet(step)) met.add(aim);
    }
  }
}
