import { describe, expect, it } from 'vitest';
import { bucket, candidate, github, gitlab, jira, orphanRow, task, verdict } from '../support.js';

const quiet = [github(), gitlab(), jira()];
const listed = bucket('CLEAN', '  LIB-42 [pr_open] catalog');

describe('missed-work', () => {
  it.each([
    ['start-ignored', [github(bucket('CONFLICTS', task({ issues: 'conflict' }))), gitlab(), jira()]],
    ['start-ignored', [github(), gitlab(), jira(bucket('New Work Candidates', candidate()))]],
    ['unchecked-pr', ['GH PR status: no GH PRs to check (1 active tasks)', gitlab(), jira(listed)]],
  ])('finds %s (%#)', async (cause, scripts) => {
    expect(await verdict([orphanRow(scripts)])).toEqual([`missed-work/${cause}`]);
  });

  it('finds a skip where a start was expected', async () => {
    expect(await verdict([orphanRow(quiet)], { expect: 'start' })).toEqual(['missed-work/expected-start']);
  });

  it.each([
    ['no tasks', quiet],
    ['a PR that was checked', [github(listed), gitlab(), jira(listed)]],
    ['a task without a PR', [github(), gitlab(), jira(bucket('CLEAN', '  LIB-42 [in_progress] catalog'))]],
    ["a team's own script", [...quiet, '## Audit\n\n### FEEDBACK (2)\nAll answered.']],
  ])('is quiet on %s', async (_, scripts) => {
    expect(await verdict([orphanRow(scripts)])).toEqual([]);
  });
});
