import { BOOKKEEPING_STEPS } from '../config/settings.ts';
import type { Call, ExternalKind, Session } from '../cycle/cycle.ts';
import { isUnattended } from '../cycle/traits.ts';
import { changeOf } from './bookkeeping-failed.ts';
import { changedCode, did, failedForGood, gaveUp, tried, unseenCalls } from './calls.ts';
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
  return failed.filter((call) =>
    call.steps.some((step) => failedForGood(step) && !/^(?:note|status|memory)$/.test(step.act)),
  );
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
    // With its pull request open the work is done, and after a push a failed look at it stops nothing.
    const progress = calls[lastProgress];
    if (progress && (did(progress, 'pr') || (did(progress, 'push') && tried(first, 'read', 'wait')))) return [];

    const wentOn = calls.some(
      (call) =>
        call.line > first.line && did(call, 'comment', 'pr-update', 'test', 'delegate', 'run', 'operate', 'read'),
    );
    const unattended = isUnattended(session, settings);
    if (!gaveUp(session) && (wentOn || !unattended || session.saidNoWork)) return [];
    if (!unattended && calls.filter((call) => call.line > first.line).length > 5) return [];
    const [what, firstCheck] = KINDS[first.failure.kind as ExternalKind];
    return [
      {
        cause: first.failure.kind,
        severity: unattended ? 'error' : 'warning',
        message: `${what}, no other route worked, and the session ended without getting further.`,
        firstCheck,
        evidence: [first, first.failure.mark, others.at(-1)?.failure?.mark, session.finalMessage],
        wastedUsd: lastProgress < 0 && unattended ? session.usage.costUsd : null,
      },
    ];
  },
});
