import type { Cycle, Mark } from '../cycle/cycle.ts';
import { blame, costSentence, factsOf, type Run, runsOf } from '../cycle/runs.ts';
import { isManaged, isUnattended } from '../cycle/traits.ts';
import { groupBy } from '../util/group.ts';
import { defineRule, type Observation } from './rule.ts';

/** Work that a session left on a branch that only its own machine has. */
interface Stranded {
  branch: string | undefined;
  /** The runner itself passed the work on. */
  handedOff: boolean;
  marks: (Mark | undefined)[];
}

const TRUNKS = new Set<unknown>(['main', 'master', 'HEAD']);

const nameOf = (branch: string | undefined): string => (branch ? `the branch ${branch}` : 'its branch');

function strandedBy(cycle: Cycle): Stranded | undefined {
  const handoff = factsOf(cycle, 'handoff').at(-1);
  const failedPush = cycle.pushes.find(({ worked }) => !worked);
  const branch = handoff?.branch ?? (failedPush?.branch || cycle.branch);
  if (handoff?.pushed ?? cycle.done.push) return undefined;
  const unpushedCommit = isManaged(cycle) ? cycle.done.commit : undefined;
  if (handoff?.pushed !== false && !failedPush && !unpushedCommit) return undefined;
  return { branch, handedOff: handoff !== undefined, marks: [cycle.done.commit, failedPush?.mark, handoff] };
}

const publishes = (cycle: Cycle): boolean =>
  cycle.done.push !== undefined || factsOf(cycle, 'handoff').some(({ pushed }) => pushed);

function report(left: Run, next: Run, { branch, handedOff, marks }: Stranded): Observation {
  const who = next.cycle.instance && next.cycle.instance !== left.cycle.instance ? ` on ${next.cycle.instance}` : '';
  return {
    ...blame([left, next], 1),
    confidence: handedOff ? 'high' : 'medium',
    message: `Cycle ${left.cycle.id} never pushed ${nameOf(branch)}, and cycle ${next.cycle.id} went on with the work${who}.${costSentence('That session', [next])}`,
    evidence: [...marks, next.cycle.missingBranch ?? next.cycle.firstWork ?? next.mark],
  };
}

/** The first time in one piece of work that a session builds on what was never published. */
function firstBreak(runs: Run[]): Observation[] {
  const lastPush = new Map(runs.flatMap(({ cycle }, at) => (publishes(cycle) ? [[cycle.instance, at]] : [])));
  let left: { run: Run; stranded: Stranded } | undefined;
  for (const [at, run] of runs.entries()) {
    const { cycle } = run;
    const sameMachine = cycle.instance === left?.run.cycle.instance;
    // The agent that has the commits can still push them, and then nothing was lost.
    const mended = sameMachine && (lastPush.get(cycle.instance) ?? -1) >= at;
    const goesOn = left?.stranded.handedOff || cycle.done.edit || cycle.done.commit || cycle.done.pr;
    const lost = left?.stranded.branch && cycle.missingBranch?.text.includes(left.stranded.branch);
    if (left && (lost || (goesOn && !mended)) && run.start >= left.run.end)
      return [report(left.run, run, left.stranded)];
    if (sameMachine && publishes(cycle)) left = undefined;
    const stranded = strandedBy(cycle);
    if (stranded) left = { run, stranded };
  }
  return [];
}

const workOf = ({ task, repository, branch }: Cycle): string | undefined =>
  task ?? (branch && !TRUNKS.has(branch) ? `${repository}\n${branch}` : undefined);

export const unpublishedHandoff = defineRule({
  id: 'unpublished-handoff',
  title: 'Work was handed on from an unpushed branch',
  boundary: 'post-work',
  severity: 'error',
  meaning:
    'A session left its work unpushed, and the runner handed it on or another session went on with it or did not find its branch. An agent that later pushes its own commits is not reported.',
  firstCheck: 'why the first session did not push. The next one must wait until the push is confirmed.',
  wrongWhen: 'Both sessions share one checkout, or the branch was pushed outside any session that was given.',
  cycle(cycle) {
    const stranded = strandedBy(cycle);
    if (!stranded?.handedOff) return [];
    const message = `The work was handed on although ${nameOf(stranded.branch)} was not pushed, so the next agent cannot see it.`;
    return [{ severity: 'warning', message, evidence: stranded.marks }];
  },
  across(cycles, { settings }) {
    const runs = runsOf(cycles).filter(({ cycle, derived }) => !derived && isUnattended(cycle, settings));
    return [...groupBy(runs, ({ cycle }) => workOf(cycle)).values()].flatMap(firstBreak);
  },
});
