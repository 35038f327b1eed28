import { describe, expect, it } from 'vitest';
import { findingsOf, run, shell } from '../producers.js';

const find = findingsOf('unpublished-handoff');
const commit = shell('git commit -am "Fix leap years"', '[fix 1a2b3c4] Fix leap years');
const push = shell('git push origin fix');
const failedPush = shell('git push origin fix', 'fatal: Authentication failed', 128);
const lookFor = (branch) => shell(`git fetch origin ${branch}`, `fatal: couldn't find remote ref ${branch}`, 128);
const handoff = (pushed) => ({ type: 'handoff', branch: 'fix', to: 'reviewer', pushed });
const pair = (first, second, next = { instance: 'reviewer' }) => [
  ...run(1, 0, { task: 'TIDE-7', records: first }),
  ...run(2, 600, { task: 'TIDE-7', records: second, ...next }),
];

describe('unpublished-handoff', () => {
  it('warns of the handoff, and gives an error once another session goes on', async () => {
    expect(await find(pair([handoff(false)], []))).toMatchObject([
      { severity: 'warning', cycles: undefined },
      { severity: 'error', confidence: 'high', cycles: ['1', '2'] },
    ]);
  });

  it.each([
    ['another agent pushes its own commits', pair([commit, failedPush], [commit, push])],
    ['the same agent goes on and never pushes', pair([commit, failedPush], [commit], {})],
    ['the same agent cannot find the branch', pair([commit, failedPush], [lookFor('fix'), commit, push], {})],
  ])('is inferred from the calls when %s', async (_, files) => {
    const message = expect.stringContaining('never pushed the branch fix');
    expect(await find(files)).toMatchObject([{ confidence: 'medium', message }]);
  });

  it.each([
    ['a confirmed push', pair([commit, handoff(true)], [commit])],
    ['a push that worked the second time', pair([commit, failedPush, push, handoff()], [commit])],
    ['the same agent pushing later', pair([commit, failedPush], [commit, push], {})],
    ['a session that only looks', pair([commit, failedPush], [shell('git log')])],
    ['work on another task', pair([commit, failedPush], [commit], { task: 'TIDE-8' })],
    ['another branch that is missing', pair([commit, failedPush], [lookFor('docs'), commit, push], {})],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
