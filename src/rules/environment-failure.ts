import { BOOKKEEPING_STEPS } from '../config/settings.ts';
import type { Act, Call, ExternalKind, Session, Step } from '../cycle/cycle.ts';
import { isUnattended } from '../cycle/traits.ts';
import { ownTrigger } from '../preflight/triggers.ts';
import { changeOf } from './bookkeeping-failed.ts';
import { changedCode, did, failedForGood, gaveUp, reportedBlocked, tried, unseenCalls } from './calls.ts';
import { defineRule } from './rule.ts';

const KINDS: Record<ExternalKind, [what: string, firstCheck: string]> = {
  network: ['A host could not be reached', "the network, the proxy and its allow-list, from the agent's machine."],
  credentials: [
    'Credentials were refused',
    'whether the credential is present, current and has the scope that the call needs.',
  ],
  provider: [
    'A provider refused a call',
    "the provider's answer in the failed result, and the account's rights there.",
  ],
  'missing-tool': [
    'A program or tool is missing',
    "whether it is installed in the agent's image, or its MCP server connected.",
  ],
  'model-api': [
    "A sub-agent died on an error of the model's API",
    'the model name, the quota and the credentials that sub-agents use.',
  ],
  permission: [
    'A permission rule or hook refused a call',
    'whether the rule is meant to cover this call, and what the instructions offer instead.',
  ],
};

/** Failures that stand in the way of the work. After a change, a failed push or update is bookkeeping. */
function blockers(session: Session, calls: Call[]): Call[] {
  const changedAt = changeOf(session)?.line ?? Infinity;
  const isBookkeeping = (call: Call, act: string): boolean =>
    call.line >= changedAt && BOOKKEEPING_STEPS.some((step) => step === act);
  const failed = calls.filter((call) => call.failure?.external && !call.failure.recovered);
  if (failed.some((call) => call.steps.some((step) => failedForGood(step) && isBookkeeping(call, step.act)))) return [];
  const isOptional = ({ act, aim }: Step): boolean => act === 'note' || act === 'status' || aim === 'memory';
  return failed.filter((call) => call.steps.some((step) => failedForGood(step) && !isOptional(step)));
}

/** What fails around a task that ends up closed, such as deleting its branch, stopped nothing. */
const closedItsTask = ({ calls }: Session): boolean =>
  calls.some(
    (call) => did(call, 'task') && call.steps.some(({ state }) => /^(?:done|archived|wrap_up\.py)$/.test(state ?? '')),
  );

/** An investigation reads at least this many files before it reports. */
const FILES_OF_AN_INVESTIGATION = 3;

/** Whether the work ended at this failure. The calls after it tell, and the agent's words settle only what they leave open. */
function stoppedAt(blocker: Call, later: Call[], session: Session): boolean {
  if (reportedBlocked(session)) return true;
  const then = (...acts: Act[]): boolean => later.some((call) => did(call, ...acts));
  const filesRead = later.filter((call) => /^(?:read|grep|glob)$/i.test(call.tool) && !call.failure).length;
  const reported = then('comment') && (tried(blocker, 'comment') || filesRead >= FILES_OF_AN_INVESTIGATION);
  if (reported || then('operate', 'pr-update')) return false;
  if (gaveUp(session)) return true;
  if (session.saidNoWork || then('test', 'delegate')) return false;
  // Nothing can be delivered without these, so a comment afterwards only reports the blocker.
  if (tried(blocker, 'install') && ownTrigger(session)?.item.kind === 'candidate') return true;
  if (tried(blocker, 'edit', 'commit') || / clone /.test(blocker.text)) return true;
  // After a failed look any other look is going on; after a failed step it is only a search for the cause.
  return !then('comment') && !(tried(blocker, 'read', 'wait', 'run', 'delegate') && then('read', 'run'));
}

export const environmentFailure = defineRule({
  id: 'environment-failure',
  title: 'The environment stopped the work',
  boundary: 'prompt-skill-environment',
  severity: 'error',
  meaning: 'An external failure was never recovered, and the work stopped there.',
  firstCheck: "the failed call, run by hand in the agent's environment.",
  wrongWhen: 'The failed call was optional, and the session ended for another reason.',
  causes: Object.keys(KINDS),
  session(session, { settings }) {
    const calls = unseenCalls(session);
    const lastProgress = calls.findLastIndex((call) => changedCode(call) || did(call, 'pr'));
    const [first, ...others] = blockers(session, calls.slice(lastProgress + 1));
    if (!first?.failure || session.ending?.reason !== 'completed') return [];
    if (closedItsTask(session)) return [];
    // With its pull request open the work is done, and after a push a failed look at it stops nothing.
    const progress = calls[lastProgress];
    if (progress && (did(progress, 'pr') || (did(progress, 'push') && tried(first, 'read', 'wait')))) return [];

    const unattended = isUnattended(session, settings);
    const later = calls.filter((call) => call.line > first.line);
    if (!stoppedAt(first, later, session) || (!unattended && (later.length > 5 || !gaveUp(session)))) return [];
    const [what, firstCheck] = KINDS[first.failure.kind as ExternalKind];
    return [
      {
        cause: first.failure.kind,
        severity: unattended ? 'error' : 'warning',
        message: `${what}, nothing later got past that, and the work stopped there.`,
        firstCheck,
        evidence: [first, first.failure.mark, others.at(-1)?.failure?.mark, session.finalMessage],
        wastedUsd: lastProgress < 0 && unattended ? session.usage.costUsd : null,
      },
    ];
  },
});
