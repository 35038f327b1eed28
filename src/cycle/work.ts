import type { Script } from '../preflight/model.ts';
import { itemsOf } from '../preflight/triggers.ts';
import { CHANGES, repositoryName, UPDATES } from './calls/intent.ts';
import { isScriptFile } from './calls/programs.ts';
import type { Call, Cycle, Failure, Mark, Step } from './cycle.ts';

/** A call's place and text, without the facts that must not outlive the session. */
export const markOf = ({ source, line, time, text }: Mark): Mark => ({ source, line, time, text });

export const isStatusReport = (call: Call): boolean => call.steps[0]?.act === 'status';

const NO_SUCH_BRANCH =
  /couldn't find remote ref|invalid reference: |pathspec '\S+' did not match any file\(s\)|Remote branch \S+ not found/;

const stageOf = (status: string | undefined): string | undefined => (status === 'pr_changes' ? 'pr_open' : status);

const isOpaque = ({ act, aim, outcome }: Step): boolean =>
  outcome === 'done' && (act === 'delegate' || (act === 'run' && isScriptFile(aim)));

/** Whether a step changes anything. Noting on a task that it was looked at does not. */
function isWork(step: Step, statuses: Map<string, string>): boolean {
  if (step.act === 'task') {
    return step.state !== undefined && stageOf(step.state) !== stageOf(statuses.get(step.task ?? ''));
  }
  return CHANGES.has(step.act) || UPDATES.has(step.act) || step.act === 'operate';
}

function tally(failures: Failure[]): Cycle['failures'] {
  const byKind = new Map<string, Cycle['failures'][number]>();
  for (const { kind, external, hidden, recovered } of failures) {
    const entry = byKind.get(kind) ?? { kind, external, count: 0, hidden: 0, unrecovered: 0 };
    entry.count++;
    entry.hidden += Number(hidden);
    entry.unrecovered += Number(!recovered);
    byKind.set(kind, entry);
  }
  return [...byKind.values()];
}

type Work = Pick<
  Cycle,
  | 'done'
  | 'firstWork'
  | 'hasUnseenWork'
  | 'pushes'
  | 'missingBranch'
  | 'pullRequests'
  | 'failures'
  | 'task'
  | 'otherTasks'
  | 'repository'
  | 'branch'
>;

/** What the calls add up to, and which task they were for. */
export function summariseWork(calls: Call[], failures: Failure[], scripts: Script[]): Work {
  const items = itemsOf(scripts).map(({ item }) => item);
  const statuses = new Map(items.map(({ key, status }) => [key, status]));
  const pushes = new Map<string, Cycle['pushes'][number]>();
  const done: Cycle['done'] = {};
  const work: Step[] = [];
  const touches: Step[] = [];
  let firstWork: Mark | null = null;
  let branch: string | undefined;

  for (const call of calls) {
    for (const step of call.steps) {
      if (step.outcome === 'done') done[step.act] ??= markOf(call);
      if (step.branch) branch = step.branch;
      if (step.act === 'push' && step.outcome !== 'unknown') {
        const worked = step.outcome === 'done' || step.recovered === true;
        const name = step.branch ?? '';
        pushes.set(name, { branch: name, worked, mark: worked ? markOf(call) : (call.failure?.mark ?? markOf(call)) });
      }
      if (isWork(step, statuses)) {
        firstWork ??= markOf(call);
        work.push(step);
      } else if (step.act === 'task' || step.act === 'status') touches.push(step);
    }
  }

  const taskOf = ({ task, pullRequest }: Step): string | undefined =>
    task ?? items.find((item) => item.pullRequests.some(({ number }) => number === pullRequest))?.key;
  const named = (steps: Step[]): string[] => steps.flatMap((step) => taskOf(step) ?? []);
  const acted = [...new Set([...named(work), ...named(touches)])];
  const task = acted.find((key) => statuses.has(key)) ?? acted[0] ?? items.find((item) => item.starts)?.key;
  const own = items.filter((item) => item.key === task);
  const numbers = [
    ...own.flatMap((item) => item.pullRequests.map(({ number }) => number)),
    ...work.flatMap(({ act, pullRequest }) => (act === 'ticket' ? [] : (pullRequest ?? []))),
  ];
  return {
    done,
    firstWork,
    hasUnseenWork: firstWork === null && calls.some(({ steps }) => steps.some(isOpaque)),
    pushes: [...pushes.values()],
    missingBranch: failures.find(({ mark }) => NO_SUCH_BRANCH.test(mark.text))?.mark,
    pullRequests: [...new Set(numbers)],
    failures: tally(failures),
    task,
    otherTasks: [...new Set(named(work))].filter((key) => key !== task),
    repository: repositoryName(own[0]?.repositories[0]) ?? work.find((step) => step.repository)?.repository,
    branch,
  };
}
