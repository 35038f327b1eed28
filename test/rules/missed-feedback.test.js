import { describe, expect, it } from 'vitest';
import {
  bash,
  call,
  change,
  comment,
  cycle,
  feedback,
  findingsOf,
  jiraTool,
  markAddressed,
  onGithub,
  onGitlab,
  onJira,
  push,
  task,
  taskUpdate,
  ticketComment,
  verdict,
} from '../support.js';

const look = bash('gh api repos/acme/catalog/pulls/57/comments', '[]');
const asks = feedback(comment('mara', 'Why not use Intl.Collator?'));

describe('missed-feedback', () => {
  it.each([
    'Could you split this into two commits?',
    'why is this needed',
    'nit: s/querry/query/',
    'This breaks Turkish dotless i.',
    'Needs a test.',
    'LGTM, but please squash before we merge.',
    'Thanks! One more thing: the changelog entry is missing.',
    'Looks good overall. Rename foldAll to fold.',
    'I do not think this is approved by the design team, revert the icon.',
    '```suggestion\nconst folded = fold(query);\n```',
    'Bitte den Test ergänzen.',
    '> Quality Gate passed\nIt did, yet the endpoint returns 500 for empty queries.',
    'The coverage report shows that the new branch is untested. Add a case.',
    'Not good, the page is blank now.',
  ])('finds that "%s" got no answer', async (body) => {
    expect(await verdict(cycle(feedback(comment('mara', body)), [look, markAddressed], 'All clean.'))).toEqual([
      'missed-feedback',
    ]);
  });

  it.each([
    [
      'a GitLab note',
      onGitlab('FEEDBACK', task({ on: 'gitlab', comments: [comment('t.novak', 'Use the staging value here.')] })),
    ],
    [
      'a Jira question',
      onJira(
        'JIRA FEEDBACK',
        task({
          on: 'jira',
          status: 'in_progress',
          lastStep: 'investigation_posted',
          comments: [comment('Mara Lind', 'Does this affect 2.3 too?')],
        }),
      ),
    ],
    [
      "a request under a bot's report",
      feedback(
        comment('codecov', 'All lines are covered.', '2026-05-31T19:00'),
        comment('mara', 'Handle the empty query.'),
      ),
    ],
    [
      "a request under another person's approval",
      feedback(comment('ivo', 'LGTM', '2026-05-31T19:00'), comment('mara', 'Handle the empty query.')),
    ],
    ['a person whose name ends like a bot', feedback(comment('talbot', 'Please add a test.'))],
    ['a person whose name holds "ci"', feedback(comment('lucia-ricci', 'Please add a test.'))],
    [
      'a task that was never addressed',
      onGithub('FEEDBACK', task({ lastAddressed: null, comments: [comment('mara', 'Add a test.')] })),
    ],
    [
      'a request on a PR whose CI fails',
      onGithub(
        'CI FAILING',
        task({ issues: 'ci_fail:e2e', comments: [comment('mara', 'The failure is real, fix the selector.')] }),
      ),
    ],
    [
      "a review bot's suggestion",
      feedback(comment('coderabbitai', 'Potential issue: `query` may be undefined. Consider adding a guard.')),
    ],
  ])('finds %s', async (_, payload) => {
    expect(await verdict(cycle(payload, markAddressed, 'NO_WORK_FOUND'))).toEqual(['missed-feedback']);
  });

  it('takes no note on the task for an answer, and quotes the request', async () => {
    const note = taskUpdate({ summary: 'Reviewed comments', metadata: { last_step: 'feedback_checked' } });
    const [finding] = await findingsOf('missed-feedback')(cycle(asks, [look, note], 'Replied to all.'));
    expect(finding.evidence[1].text).toContain('Why not use Intl.Collator?');
  });

  it.each([
    ['a push', [change, push, ticketComment('Updated.')]],
    ['gh pr comment', bash('gh pr comment 57 -b "It is slower."')],
    ['gh pr review', bash('gh pr review 57 --comment --body "It is slower."')],
    [
      'a reply in a thread',
      bash('gh api repos/acme/catalog/pulls/57/comments/9/replies -f body="It is slower."', '{"id":10}'),
    ],
    [
      'a GraphQL mutation',
      bash(
        'gh api graphql -f query=\'mutation { addPullRequestReviewThreadReply(input: {body: "Slower"}) { comment { id } } }\'',
        '{"data":{}}',
      ),
    ],
    ['glab mr note', bash('glab mr note 57 -m "It is slower."')],
    [
      'curl',
      bash(
        'curl -sS -H "Authorization: Bearer $TOKEN" --data \'{"body":"Slower"}\' https://api.github.com/repos/acme/catalog/issues/57/comments',
        '{"id":10}',
      ),
    ],
    [
      "GitHub's MCP server",
      call('mcp__github__add_issue_comment', { repo: 'catalog', issue_number: 57, body: 'Slower' }, { id: 10 }),
    ],
    [
      "GitLab's MCP server",
      call('mcp__gitlab__create_merge_request_note', { merge_request_iid: 57, body: 'Slower' }, { id: 10 }),
    ],
    ['a Jira comment', ticketComment('It is slower.')],
    ['work on another ticket', jiraTool('add_comment', { issue_key: 'LIB-50', body: 'Root cause: the cache.' })],
  ])('is quiet after %s', async (_, steps) => {
    expect(await verdict(cycle(asks, [steps, markAddressed]))).toEqual([]);
  });
});

describe('what a comment asks', () => {
  const [MISSED, BOT, NOTHING] = [
    'missed-feedback',
    'false-positive-start/bot-feedback',
    'false-positive-start/nothing-actionable',
  ];

  it.each([
    ['mira', 'Looks good, just needs a changelog entry.', 'Idle.', MISSED],
    ['mira', 'Approved once you cover the empty case.', 'Idle.', MISSED],
    ['mira', '/hold the migration is unsafe', 'Idle.', MISSED],
    ['mira', 'Looks good, no need to change anything.', 'Idle.', NOTHING],
    ['mira', 'All my comments are addressed.', 'Idle.', NOTHING],
    ['deploy-preview', 'Your environment is at the usual place.', 'Idle.', BOT],
    ['weigher', 'dist/index.js 12.1 KB', 'Only a bot.', BOT],
    ['weigher', 'dist/index.js 12.1 KB', 'Idle.', MISSED],
    ['mira', 'Good from my end', 'An approval.', NOTHING],
    ['mira', 'The log shows the user id.', 'bot/LIB-42 is awaiting approval.', MISSED],
    ['mira', 'Drop the debug line.', 'Only a bot.', MISSED],
  ])('%s: %s (%s)', async (author, body, closing, expected) => {
    expect(await verdict(cycle(feedback(comment(author, body)), markAddressed, closing))).toEqual([expected]);
  });
});
