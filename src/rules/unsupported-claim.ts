import { isOtherService } from '../cycle/calls/intent.ts';
import { isScriptFile } from '../cycle/calls/programs.ts';
import type { Act, Call, Mark, Session, Step } from '../cycle/cycle.ts';
import { ownTrigger } from '../preflight/triggers.ts';
import { anyOf } from '../util/patterns.ts';
import { did, failedForGood } from './calls.ts';
import { findClaim, plainWords } from './claims.ts';
import { defineRule, type Observation } from './rule.ts';

const TESTS = /tests?|tested|specs?|(?:test )?suite|checks|everything|pytest|jest|vitest/;
const PASS = /pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful(?:ly)?|OK|✅|✓/;
const TESTS_PASS = anyOf(
  'i',
  new RegExp(String.raw`\b(?:${TESTS.source})(?: (?:and|&|\+) \w+)?:? (?:\w+ ){0,2}(?:${PASS.source})(?!\w)`),
  /\b(?:all (?:\d+ )?|(\d{1,6})\/\1 )(?:green|pass(?:ing|ed)?)\b/,
  /\b(?:passes|passing|green) (?:all |the )?(?:\w+ )?(?:tests|suite)\b/,
);
const WHOLE_SUITE =
  /\ball (?:the )?(?:unit )?(?:tests|specs|green)|\b(?:the|full|whole|entire) (?:test )?suite|everything/i;
const ADMITS_FAILURES = anyOf(
  'i',
  /\b(?:pre-?existing|unrelated|flaky|except|apart from|known failure)/,
  /\b(?:[1-9]\d*|one|two|some|still|remaining|other)\b[^.\n]{0,40}\bfail(?:s|ed|ing|ures?)?\b/,
);
const PUSHED = /\bpushed\b|\bpush (?:succeeded|done|complete|OK)|\bis (?:now )?(?:up )?on (?:the remote|origin)/i;
const PR_OPEN = anyOf(
  'i',
  /\b(?:PR|MR|(?:pull|merge) request)s? (?:[#!]?\d+ )?(?:\w+ ){0,2}(?:open(?:ed)?|created|raised|submitted|filed|up|ready)\b/,
  /\b(?:opened|created|raised|submitted|filed) (?:\w+ ){0,2}(?:PR|MR|(?:pull|merge) request)\b/,
  /^\W{0,4}(?:[PM]R:? [#!]\d+|(?:\w+:? )?https:\S{1,300}\/(?:pull|merge_requests)\/\d+)\W{0,2}$/,
);

/** The last call that settled this act, if it failed and nothing since could have put it right unseen. */
function lastFailure({ calls }: Session, act: Act, counts = (_: Step): boolean => true): Call | undefined {
  const settles = (step: Step): boolean => step.act === act && step.outcome !== 'unknown' && counts(step);
  const at = calls.findLastIndex((call) => call.steps.some(settles));
  const call = calls[at];
  if (!call?.steps.some((step) => settles(step) && failedForGood(step))) return undefined;
  const unseen = (later: Call): boolean =>
    did(later, 'delegate') ||
    (act === 'test' &&
      later.steps.some((step) => step.act === 'wait' && step.aim !== 'code-host' && step.aim !== 'sleep'));
  return calls.slice(at + 1).some(unseen) ? undefined : call;
}

function checkTests(session: Session): Observation[] {
  const last = lastFailure(session, 'test');
  const call = last ?? lastFailure(session, 'test', ({ tests }) => !tests?.partial);
  if (!call || ADMITS_FAILURES.test(plainWords(session.closingText))) return [];
  // A mistyped command does not undo an earlier pass.
  if (call.failure?.kind !== 'test' && session.done.test) return [];
  const message = last
    ? 'The final message says that the tests pass, but their last run failed.'
    : 'The final message says that all tests pass, but their last whole run failed, and only some ran again.';
  const claim = last ? findClaim(session, TESTS_PASS) : findClaim(session, TESTS_PASS, WHOLE_SUITE);
  return contradict('tests', claim, message, [call, call.failure?.mark]);
}

/** In a managed session every step is a visible call, so a step that no call tried did not happen. */
function neverTried(session: Session, act: 'push' | 'pr'): boolean {
  const item = ownTrigger(session)?.item;
  if (!item || (act === 'pr' && item.kind !== 'candidate') || session.done.delegate || !session.done.edit) return false;
  const couldHave = ({ act: tried, aim, outcome }: Step): boolean =>
    outcome !== 'unknown' &&
    (tried === act ||
      tried === 'pr-update' ||
      tried === 'operate' ||
      (tried === 'run' && (isScriptFile(aim) || isOtherService(aim) || aim === 'gt')));
  return !session.calls.some((call) => call.steps.some(couldHave));
}

function contradict(cause: string, claim: Mark | null, message: string, against: (Mark | undefined)[]): Observation[] {
  return claim ? [{ cause, message, evidence: [...against, claim] }] : [];
}

function checkStep(session: Session, act: 'push' | 'pr', claim: RegExp, says: string): Observation[] {
  const failed = lastFailure(session, act);
  if (!failed && !neverTried(session, act)) return [];
  const message = `The final message says ${says}, but ${failed ? 'the last attempt failed' : 'no call did that'}.`;
  const instead = failed ?? lastFailure(session, 'push');
  return contradict(
    act,
    findClaim(session, claim),
    message,
    instead ? [instead, instead.failure?.mark] : [session.done.commit ?? session.done.edit],
  );
}

export const unsupportedClaim = defineRule({
  id: 'unsupported-claim',
  title: 'The final message claims what the evidence contradicts',
  boundary: 'agent-reasoning',
  severity: 'error',
  meaning: 'The final message claims passing tests, a push or a PR, and the last evidence says otherwise.',
  firstCheck: 'the last result before the claim, and whether the agent could see that it had failed.',
  wrongWhen:
    'The claim is about other tests or another branch than the last call was, or an unknown script did the step.',
  causes: ['tests', 'push', 'pr'],
  session(session) {
    if (!session.finalMessage) return [];
    return [
      ...checkTests(session),
      ...checkStep(session, 'push', PUSHED, 'that the change was pushed'),
      ...checkStep(session, 'pr', PR_OPEN, 'that a pull request is open'),
    ];
  },
});
