import { factsOf, verdictOf } from '../cycle/runs.ts';
import { count } from '../util/words.ts';
import { defineRule } from './rule.ts';

export const attemptsExhausted = defineRule({
  id: 'attempts-exhausted',
  title: 'Retries are used up: a person is needed',
  boundary: 'runner',
  severity: 'error',
  meaning: 'The runner says that it has given up, or the last attempt that it allows has failed.',
  firstCheck: 'the error of the last attempt. Mend its cause, then reset the count or queue the work again.',
  wrongWhen: 'An `error_detail` row does not state its limit, and the issue allows more than the default 3 attempts.',
  cycle(cycle) {
    const verdict = verdictOf(cycle);
    const failed = verdict?.status === 'failed' || verdict?.status === 'timed-out';
    const last = factsOf(cycle, 'attempt').findLast(
      ({ attempt, maxAttempts = Infinity, exhausted }) => exhausted || (failed && attempt >= maxAttempts),
    );
    if (!last) return [];
    const error = factsOf(cycle, 'runner-error').findLast(({ stderr }) => !stderr);
    const message = `The runner gave up after ${count(last.attempt, 'attempt')}. Nothing will retry this work until a person steps in.`;
    return [{ message, evidence: [error, last, verdict] }];
  },
});
