import { BOOKKEEPING_STEPS, type BookkeepingStep, type Settings } from '../config/settings.ts';
import type { Act, Call, Mark, Session, Step } from '../cycle/cycle.ts';
import { ownTrigger } from '../preflight/triggers.ts';
import { list } from '../util/words.ts';
import { changedCode, did, failedForGood, gaveUp, tried, unseenCalls } from './calls.ts';
import { inPayload, quoteItem } from './idle.ts';
import { defineRule, type Observation } from './rule.ts';

const NAMES: Record<BookkeepingStep, string> = {
  push: 'the push',
  pr: 'the opening of the pull request',
  task: 'the task update',
  transition: "the ticket's transition",
  comment: 'the comment',
  memory: 'storing the memory',
};

const isStep = (act: Act): act is BookkeepingStep => (BOOKKEEPING_STEPS as readonly Act[]).includes(act);

/** The line after which bookkeeping is due, with what made it so. */
export function changeOf(session: Session): { line: number; verb: string; mark: Mark | null } | undefined {
  const item = ownTrigger(session)?.item;
  if (item?.bucket === 'MERGED') return { line: 0, verb: 'merged', mark: inPayload(session, quoteItem(item)) };
  const change = session.calls.find(
    (call) => changedCode(call) || call.steps.some(({ state, outcome }) => state === 'merged' && outcome === 'done'),
  );
  // A session that only pushes is publishing a change from an earlier one.
  const first = change ?? session.calls.find((call) => tried(call, 'push', 'pr'));
  return first ? { line: first.line, verb: 'made', mark: null } : undefined;
}

interface Gap {
  missing: BookkeepingStep[];
  after: Mark | null;
}

/** Řehoř's order, where its own scripts or tools show that this is Řehoř. */
function requiredSteps(session: Session, settings: Settings): BookkeepingStep[] {
  if (settings.workflow?.requiredAfterPr) return ['push', 'pr', ...settings.workflow.requiredAfterPr];
  const kinds = session.scripts.map(({ kind }) => kind);
  const claimsTasks = session.calls.some(({ tool }) => /task_(?:add|update)$/.test(tool));
  if (kinds.includes('onboarding') || !(claimsTasks || kinds.some((kind) => kind !== 'custom'))) return [];
  const hasTickets =
    kinds.includes('jira') || kinds.includes('kanban') || session.calls.some(({ tool }) => /jira/.test(tool));
  return hasTickets ? ['push', 'pr', 'task', 'transition', 'comment'] : ['push', 'pr', 'task'];
}

const leavesTaskInProgress = ({ tool, steps }: Call): boolean =>
  tool.endsWith('task_update') && (steps[0]?.state ?? 'in_progress') === 'in_progress';

function findGap(session: Session, settings: Settings, merged: Mark | null): Gap | undefined {
  const { calls } = session;
  const required = requiredSteps(session, settings);
  if (required.length === 0 || session.ending?.reason !== 'completed' || !session.firstWork) return undefined;
  const item = ownTrigger(session)?.item;
  const isNewWork = item !== undefined && (item.kind === 'candidate' || item.bucket === 'INTERRUPTED');
  const takes = (call: Call, step: BookkeepingStep): boolean =>
    tried(call, step) && !(step === 'task' && isNewWork && leavesTaskInProgress(call));
  const lacking = (from: Call | undefined, steps: BookkeepingStep[]): BookkeepingStep[] =>
    steps.filter(
      (step) => required.includes(step) && !calls.some((call) => call.line >= (from?.line ?? 0) && takes(call, step)),
    );

  const attempts = calls.filter((call) => tried(call, 'pr'));
  const opened = attempts.find((call) => did(call, 'pr') || (isNewWork && call.failure?.recovered));
  if (opened) return { missing: lacking(attempts[0], ['task', 'transition', 'comment', 'memory']), after: opened };
  if (merged) {
    const sawTicket = calls.some(({ steps }) => steps.some(({ act, aim }) => act === 'read' && aim === 'tracker'));
    const movedAlready = sawTicket && /\balready\b/i.test(session.closingText);
    return { missing: lacking(undefined, movedAlready ? ['task'] : ['task', 'transition']), after: merged };
  }

  // Stopping short is a fault of bookkeeping only where the work itself went well.
  const lastChange = calls.findLast((call) => did(call, 'commit')) ?? calls.findLast((call) => did(call, 'edit'));
  const later = calls.filter((call) => call.line >= (lastChange?.line ?? Infinity));
  const troubled = calls.some((call) =>
    call.steps.some((step) => failedForGood(step) && step.act !== 'read' && step.act !== 'note'),
  );
  const reported =
    !session.done.commit && later.some((call) => did(call, 'comment') || (isNewWork && did(call, 'task')));
  if (!lastChange || troubled || reported || gaveUp(session) || session.done.delegate) return undefined;
  const needsPr = isNewWork && !calls.some((call) => tried(call, 'pr', 'pr-update'));
  return {
    missing: lacking(lastChange, needsPr ? ['push', 'pr'] : ['push']),
    after: later.find((call) => did(call, 'push')) ?? lastChange,
  };
}

function observe(session: Session, settings: Settings): Observation | undefined {
  const change = changeOf(session);
  if (!change) return undefined;
  // A comment on a linked ticket is a courtesy.
  const isOwn = ({ act, task = '' }: Step): boolean => act !== 'comment' || !session.otherTasks.includes(task);
  const failed = unseenCalls(session)
    .filter((call) => call.line >= change.line && call.failure)
    .flatMap((call) =>
      call.steps.flatMap((step) =>
        failedForGood(step) && isOwn(step) && isStep(step.act) ? { call, act: step.act } : [],
      ),
    );
  const gap = findGap(session, settings, change.mark);
  const order = (step: BookkeepingStep | undefined): number => (step ? BOOKKEEPING_STEPS.indexOf(step) : Infinity);
  const [first] = failed;

  if (first && order(first.act) <= order(gap?.missing[0])) {
    const hidden = first.call.failure?.hidden ? ' The result was not flagged as an error.' : '';
    const steps = [...new Set(failed.map(({ act }) => NAMES[act]))];
    return {
      cause: first.act,
      severity: first.act === 'memory' ? 'warning' : 'error',
      message: `The change was ${change.verb}, but ${list(steps)} failed, and nothing later put that right.${hidden}`,
      firstCheck: `why ${NAMES[first.act]} failed; then repeat it and the steps after it by hand.`,
      evidence: [
        change.mark ?? session.done.commit ?? session.done.edit,
        ...failed.flatMap(({ call }) => [call, call.failure?.mark]),
        session.finalMessage,
      ],
    };
  }
  const [cause] = gap?.missing ?? [];
  if (!gap || !cause) return undefined;
  return {
    cause,
    confidence: 'medium',
    message: `The change was ${change.verb}, but the session ended without ${list(gap.missing.map((step) => NAMES[step]))}, which the workflow requires.`,
    firstCheck: `whether the instructions lead to ${NAMES[cause]}, and whether a turn budget cut them short.`,
    evidence: [gap.after, session.finalMessage],
  };
}

export const bookkeepingFailed = defineRule({
  id: 'bookkeeping-failed',
  title: 'The change was made, but its bookkeeping failed',
  boundary: 'post-work',
  severity: 'error',
  meaning:
    'The change was made or merged, and a later step failed for good or, in a workflow that requires it, is missing. The cause is the first such step.',
  firstCheck: 'the push, PR, task, transition, comment and memory steps, in that order.',
  wrongWhen:
    'A tool or script that `workflow.tools` does not name did the step, or the workflow requires other steps than `workflow.requiredAfterPr` says.',
  causes: [...BOOKKEEPING_STEPS],
  session(session, { settings }) {
    const found = observe(session, settings);
    return found ? [found] : [];
  },
});
