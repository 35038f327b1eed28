import { describe, expect, it } from 'vitest';
import { findingsOf, run, shell, times } from '../producers.js';

const find = findingsOf('review-loop');
const step = (name) => ({ type: 'step', step: name });
const entries = (count, taskOf = () => 'TIDE-7') =>
  times(count, (n) =>
    run(n, n * 3600, { task: taskOf(n), records: [step('revise'), { type: 'usage', costUsd: 0.5 }] }),
  );

const payload = (minute, body) => `## GH PR Status (1 PRs checked)

### FEEDBACK (1)
TIDE-7 [pr_open] tides
  last_addressed: 2026-06-01T08:00:00Z
  PR tides#5 (github) state=OPEN [review_comment:robin]
  pr_comments (1, newest first):
    [2026-06-01T09:${10 + minute}] robin:
      ${body}`;
const rounds = (count, contentOf) =>
  times(count, (n) => {
    const preflight = { type: 'preflight', script: 'gh-pr-status', status: 'start', content: contentOf(n) };
    return run(n, n * 3600, { records: [preflight, shell('git push origin bot/TIDE-7')] });
  });

describe('review-loop', () => {
  it('finds the fourth entry across cycles, and what they cost', async () => {
    const message = 'TIDE-7 entered the step "revise" 5 times. Those 5 cycles cost $2.50.';
    expect(await find(entries(5))).toMatchObject([{ message, divergesAt: { id: '3' } }]);
  });

  it('reports a loop inside one cycle once', async () => {
    const found = await find(run(1, 0, { task: 'TIDE-7', records: times(4, () => step('revise')) }));
    expect(found).toMatchObject([{ cycles: undefined }]);
  });

  it('counts rounds of real feedback', async () => {
    const found = await find(rounds(4, (n) => payload(n, `Please rename helper ${n}.`)));
    expect(found).toMatchObject([{ message: expect.stringContaining('4 rounds'), confidence: 'medium' }]);
  });

  it.each([
    ['three entries', entries(3)],
    ['four tasks', entries(4, (n) => `TIDE-${n}`)],
    ['four steps', run(1, 0, { records: times(4, (n) => step(`step ${n}`)) })],
    ['one comment seen four times', rounds(4, () => payload(0, 'Please rename the helper.'))],
    ['four approvals', rounds(4, (n) => payload(n, 'LGTM'))],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
