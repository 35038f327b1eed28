import { describe, expect, it } from 'vitest';
import {
  bash,
  change,
  claim,
  comment,
  cycle,
  failingCi,
  feedback,
  findingsOf,
  markAddressed,
  newTicket,
  push,
  ticketComment,
} from '../support.js';

const find = findingsOf('repeated-work');
const look = bash('gh pr checks 57', 'e2e\tfail', 1);
const idle = (options) => [failingCi(options), look];
const series = (...stories) =>
  Object.fromEntries(
    stories.map(([payload, steps], n) => [
      `cycle-${n + 1}.jsonl`,
      cycle(payload, steps, 'Done.', { sessionId: `s${n}`, start: n * 600 }),
    ]),
  );
const thrice = (make) => [1, 2, 3].map(make);

describe('repeated-work', () => {
  it.each([
    ['one false start', thrice(() => idle())],
    [
      'a last_addressed that only moves',
      thrice((n) => [failingCi({ lastAddressed: `2026-05-31T1${n}:00:00Z` }), markAddressed]),
    ],
    ['one ticket that is taken each time', thrice(() => [newTicket(), [claim, change]])],
    [
      'one question that is answered each time',
      thrice(() => [feedback(comment('mara', 'Why?')), ticketComment('Speed.')]),
    ],
  ])('finds %s', async (_, stories) => {
    expect(await find(series(...stories))).toMatchObject([{ cycles: ['1', '2', '3'], wastedUsd: expect.any(Number) }]);
  });

  it('leaves out the cycle that dealt with the trigger', async () => {
    const first = [failingCi({ lastAddressed: null }), ticketComment('The grid is down.')];
    expect(await find(series(first, ...thrice(() => idle())))).toMatchObject([{ cycles: ['2', '3', '4'] }]);
  });

  it.each([
    ['two starts', [idle(), idle()]],
    ['three tasks', thrice((n) => idle({ key: `LIB-${n}`, number: n }))],
    ['another check each time', thrice((n) => idle({ issues: `ci_fail:job${n}` }))],
    ['new comments', thrice((n) => [feedback(comment('mara', `Why ${n}?`)), ticketComment('Speed.')])],
    ['a check that fails again on new code', thrice(() => [failingCi(), [change, push]])],
  ])('is quiet on %s', async (_, stories) => {
    expect(await find(series(...stories))).toEqual([]);
  });
});
