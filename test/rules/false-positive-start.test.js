import { describe, expect, it } from 'vitest';
import {
  bash,
  call,
  change,
  claim,
  comment,
  cycle,
  failingCi,
  feedback,
  findingsOf,
  github,
  gitlab,
  jira,
  jiraTool,
  lineOf,
  markAddressed,
  memoryTool,
  merged,
  newTicket,
  onGithub,
  onGitlab,
  onJira,
  openPr,
  paperwork,
  prompt,
  push,
  readFile,
  task,
  taskUpdate,
  testsPass,
  ticketComment,
  transition,
  verdict,
} from '../support.js';

const look = bash('gh pr view 57 --repo acme/catalog --json state,reviews', '{"state":"OPEN"}');
const checks = bash('gh pr checks 57', 'e2e\tfail\t2m\nunit\tpass\t1m', 1);
const OLD = '2026-05-30T08:00';
const parked = (options) => onJira('INTERRUPTED', task({ on: 'jira', status: 'in_progress', ...options }));
const unlabelled = newTicket({ repos: 'repos: (no repo: label)' });
const housekeeping = [
  memoryTool('memory_list', { limit: 10 }, []),
  memoryTool('memory_store', { title: 'Merged notes' }),
  memoryTool('memory_delete', { id: 4 }),
];

describe('false-positive-start', () => {
  it.each([
    ['handled-ci-failure', 'the marker', failingCi(), checks, 'NO_WORK_FOUND'],
    ['handled-ci-failure', 'words of its own', failingCi(), checks, 'Same red check as this morning. Leaving it.'],
    ['handled-ci-failure', 'another language', failingCi(), checks, 'Žádná změna, končím.'],
    [
      'handled-ci-failure',
      'logs that were read',
      failingCi(),
      [
        checks,
        bash(
          'gh run view 9 --log-failed | tail -20',
          'Error: connect ECONNREFUSED 10.0.0.4:4444\nFAIL e2e/login.spec.ts',
        ),
      ],
      'Known grid outage.',
    ],
    [
      'handled-ci-failure',
      'a checkout and a test run',
      failingCi(),
      [
        bash('cd repos/catalog && git fetch origin && git checkout bot/LIB-42 && npm ci', 'added 300 packages'),
        testsPass,
      ],
      'Green locally. Reported before; nothing more for me.',
    ],
    [
      'handled-ci-failure',
      'a GitLab pipeline',
      onGitlab('CI FAILING', task({ on: 'gitlab', issues: 'ci_fail' })),
      [bash('glab ci status', '(failed) • deploy\nPipeline state: failed', 1), markAddressed],
      'Unchanged.',
    ],
    [
      'handled-ci-failure',
      'a Konflux build',
      failingCi({ issues: 'ci_fail:catalog-on-pull-request,konflux_urls:https://ci.example.test/1', comments: [] }),
      call('mcp__konflux__konflux_get_build_logs', { details_url: 'x' }, 'ERROR: quota exceeded'),
      'Still the quota. Standing by.',
    ],
    [
      'handled-ci-failure',
      'a new summary on the task',
      failingCi(),
      [checks, taskUpdate({ last_addressed: '2026-06-01T00:00:00Z', summary: 'e2e still red', status: 'pr_open' })],
      'Waiting for infra.',
    ],
    [
      'handled-ci-failure',
      'a progress note',
      failingCi(),
      [checks, memoryTool('progress_store', { task_id: 1, progress: {} })],
      'Sleeping.',
    ],
    [
      'addressed-feedback',
      'an old review',
      onGithub('FEEDBACK', task({ issues: 'review:mara', comments: [] })),
      look,
      'All review points were dealt with yesterday.',
    ],
    [
      'addressed-feedback',
      'changes that were requested and made',
      onGithub('FEEDBACK', task({ issues: 'changes_requested', status: 'pr_changes', comments: [] })),
      [look, markAddressed],
      'Awaiting re-review.',
    ],
    [
      'addressed-feedback',
      'threads left unresolved',
      onGitlab('FEEDBACK', task({ on: 'gitlab', issues: 'unresolved_threads', comments: [] })),
      bash(
        'glab api "projects/acme%2Fcatalog/merge_requests/57/notes?per_page=50" --hostname gitlab.example.test',
        '[]',
      ),
      'Every thread has my reply.',
    ],
    [
      'addressed-feedback',
      'a request older than last_addressed',
      feedback(comment('mara', 'Please rename this.', OLD)),
      look,
      'Done before.',
    ],
    [
      'addressed-feedback',
      'an old Jira comment',
      onJira('JIRA FEEDBACK', task({ on: 'jira', comments: [comment('Mara Lind', 'Can you add a test?', OLD)] })),
      jiraTool('get_issue', {}),
      'Answered already.',
    ],
    [
      'addressed-feedback',
      'a GraphQL query',
      onGithub('FEEDBACK', task({ issues: 'review_comment:mara' })),
      bash(
        "gh api graphql -f query='query { repository { pullRequest(number: 57) { reviewThreads { nodes { isResolved } } } } }'",
        '{}',
      ),
      'Resolved.',
    ],
    ...[
      ['sonarqubecloud', 'Quality Gate passed\n0 New issues'],
      ['netlify', 'Deploy Preview for catalog ready!'],
      ['openshift-ci', '[APPROVALNOTIFIER] This PR is NOT APPROVED\nPlease assign an approver.'],
      ['openshift-ci-robot', 'This pull request references LIB-42 which is a valid jira issue.'],
      ['codecov', 'Patch coverage is 100%. Have feedback on the report? Share it here.'],
      ['red-hat-konflux', 'All PipelineRuns for this commit have succeeded.'],
      ['vercel', 'The latest updates on your projects.'],
      ['coveralls', 'Coverage remained the same at 91.2%'],
      ['CLAassistant', 'All committers have signed the CLA.'],
      ['jenkins-ci', 'Build #81 succeeded.'],
      ['coderabbitai', 'No actionable comments were generated in the recent review.'],
      ['shipit', 'This is an automated message: the preview environment is up.'],
    ].map(([author, body]) => [
      'bot-feedback',
      author,
      feedback(comment(author, body)),
      [look, markAddressed],
      'Nothing for me here.',
    ]),
    [
      'bot-feedback',
      'a GitLab project token',
      onGitlab('FEEDBACK', task({ on: 'gitlab', comments: [comment('project_812_bot_4f1c', 'Pipeline #5 passed')] })),
      markAddressed,
      'Noise.',
    ],
    [
      'bot-feedback',
      'its own report on Jira',
      onJira(
        'JIRA FEEDBACK',
        task({
          on: 'jira',
          comments: [comment('Mara Lind', '### Status update\nPR: https://github.com/acme/catalog/pull/57')],
        }),
      ),
      jiraTool('get_issue', {}),
      'That comment is mine.',
    ],
    [
      'no-repository',
      'no label',
      unlabelled,
      memoryTool('task_check_capacity', {}),
      'I cannot tell where this belongs.',
    ],
    [
      'no-repository',
      'an unknown label',
      newTicket({ repos: 'repo_labels: repo:kiosk (NO MATCH in project-repos.json)' }),
      bash('grep kiosk project-repos.json', '', 1),
      'Skipping.',
    ],
    ['no-repository', 'housekeeping in place of work', unlabelled, housekeeping, 'Tidied memories. NO_WORK_FOUND'],
    ['no-repository', 'no call at all', unlabelled, [], 'NO_WORK_FOUND'],
    [
      'parked-task',
      'a posted investigation',
      parked({ lastStep: 'investigation_posted' }),
      jiraTool('get_issue', {}),
      'The ball is in their court.',
    ],
    [
      'parked-task',
      'a wait for a decision',
      parked({ lastStep: 'awaiting_human_decision' }),
      markAddressed,
      'No answer yet.',
    ],
    [
      'parked-task',
      'a paused task',
      parked({ status: 'paused', lastStep: 'blocked' }),
      memoryTool('task_get', { external_key: 'LIB-42' }),
      'Still blocked.',
    ],
    [
      'nothing-actionable',
      'the older triage',
      prompt(github(), gitlab(), '## Jira Triage (capacity 0/10)\n\nNo active tasks → Priority 2 (new Jira work)'),
      [jiraTool('search', { jql: 'labels = library-ai' }, { issues: [] }), housekeeping],
      'The backlog is empty.',
    ],
    [
      'unknown',
      "a team's own script",
      prompt(github(), gitlab(), jira(), 'Nightly audit: 2 images may be stale\n- catalog-api\n- catalog-web'),
      bash('skopeo inspect docker://catalog-api', '{}'),
      'Both are current. NO_WORK_FOUND',
    ],
  ])('finds %s: %s', async (cause, _, payload, steps, words) => {
    expect(await verdict(cycle(payload, steps, words))).toEqual([`false-positive-start/${cause}`]);
  });

  it.each([
    'Looks good to me 👍',
    '/lgtm',
    'Approved. Will merge after the freeze.',
    'Thanks for the quick fix!',
    'Nice work, ship it',
    '+1',
    'No further changes needed from my side.',
    'Great, that should do it.',
    'FYI I am away until Monday.',
  ])('takes "%s" to ask for nothing', async (body) => {
    const found = await verdict(cycle(feedback(comment('mara', body)), markAddressed, 'Noted.'));
    expect(found).toEqual([expect.stringMatching(/^false-positive-start/)]);
  });

  it('names the item, and cites the trigger and the last words', async () => {
    const records = cycle(failingCi(), checks, 'Nothing new.');
    const [finding] = await findingsOf('false-positive-start')(records);
    expect(finding.message).toContain('catalog#57');
    expect(finding.evidence.flatMap((mark) => mark?.line ?? [])).toEqual([1, lineOf(records, 'Nothing new.')]);
  });

  it.each([
    ['a fix', newTicket(), [claim, change, push, openPr, paperwork], 'Done. No other work found.'],
    [
      'a first report of a CI failure',
      failingCi({ lastAddressed: null }),
      [checks, ticketComment('The grid is down.'), markAddressed],
      'Nothing to fix.',
    ],
    [
      'a job that was run again',
      failingCi(),
      [checks, bash('gh run rerun 9 --failed'), markAddressed],
      'Flaky; rerun.',
    ],
    [
      'a pipeline that was retried',
      onGitlab('CI FAILING', task({ on: 'gitlab', issues: 'ci_fail' })),
      [bash('glab api projects/7/pipelines/5/retry -X POST', '{"id":5}'), markAddressed],
      'Retried.',
    ],
    ['a retest comment', failingCi(), [bash('gh pr comment 57 --body /retest'), markAddressed], 'Asked for a retest.'],
    [
      'a rebase',
      onGithub('CONFLICTS', task({ issues: 'conflict' })),
      [
        bash('git -C repos/catalog rebase upstream/main && git -C repos/catalog push --force-with-lease'),
        ticketComment('Rebased.'),
        markAddressed,
      ],
      'Rebased.',
    ],
    [
      'a branch updated on the server',
      onGithub('CONFLICTS', task({ issues: 'conflict' })),
      [bash('gh pr update-branch 57 --rebase', '✓ PR branch updated'), markAddressed],
      'Updated.',
    ],
    [
      'a duplicate that was closed',
      newTicket(),
      [ticketComment('Duplicate of LIB-7.'), transition(), jiraTool('create_issue_link', { link_type: 'Duplicate' })],
      'Duplicate. NO_WORK_FOUND',
    ],
    [
      'a wrap-up by hand',
      merged(),
      [
        transition(),
        ticketComment('Merged.'),
        memoryTool('task_remove', { external_key: 'LIB-42' }),
        memoryTool('memory_store', { title: 'Accents' }),
      ],
      'Nothing else to do.',
    ],
    [
      'a closed PR whose task is archived',
      onGithub('CLOSED', task({ state: 'CLOSED', issues: 'closed' })),
      [look, taskUpdate({ status: 'archived' })],
      'Closed upstream.',
    ],
    [
      'a task that is paused',
      failingCi(),
      [checks, taskUpdate({ status: 'paused', paused_reason: 'The grid is down' })],
      'Paused.',
    ],
    [
      "work for a team's own script",
      prompt(github(), gitlab(), jira(), 'Alert: catalog-api is crash-looping'),
      bash('oc rollout restart deploy/catalog-api', 'restarted'),
      'Restarted it.',
    ],
    [
      "a message for a team's own script",
      prompt('Weekly digest is due'),
      call('mcp__slack__slack_post_message', { channel: 'team', text: 'Digest' }, { ok: true }),
      'Posted the digest.',
    ],
    [
      'work that a sub-agent did',
      feedback(comment('mara', 'Please rename this.')),
      [
        call(
          'Agent',
          { description: 'Address the review', prompt: 'Rename, push and reply', subagent_type: 'general-purpose' },
          'Renamed, pushed and replied.',
        ),
        markAddressed,
      ],
      'Feedback addressed.',
    ],
    [
      'an onboarding step',
      prompt(github(), gitlab(), 'NEW ONBOARDING CANDIDATES (1):\n  LIB-42 [New] Onboard the library team'),
      bash('python3 .claude/skills/post-intake/post_intake.py LIB-42', '{"posted": true}'),
      'Asked the intake questions.',
    ],
  ])('is quiet on %s', async (_, payload, steps, words) => {
    expect(await verdict(cycle(payload, steps, words))).toEqual([]);
  });

  it('is quiet without a preflight', async () => {
    expect(await verdict(cycle('Look for work.', jiraTool('search', {}, []), 'NO_WORK_FOUND'))).toEqual([]);
  });
});

it.each([
  ['Waiting on the owner to pick an option.', 'parked-task'],
  ['Nothing to do.', 'unknown'],
])('where the task does not say that it is parked, the closing words can: %s', async (closing, cause) => {
  const payload = onJira('INTERRUPTED', task({ on: 'jira', status: 'in_progress', lastStep: 'analysis_shared' }));
  expect(await verdict(cycle(payload, readFile(), closing))).toEqual([`false-positive-start/${cause}`]);
});
