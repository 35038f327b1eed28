import { describe, expect, it } from 'vitest';
import {
  bash,
  call,
  claim,
  cycle,
  cycleOf,
  lineOf,
  memoryTool,
  newTicket,
  readFile,
  session,
  status,
  system,
  testsFail,
  ticketComment,
  together,
} from '../support.js';

const linesOf = async (records) =>
  Object.fromEntries(
    Object.entries((await cycleOf(records)).boundaries).map(([name, mark]) => [name, mark?.line ?? null]),
  );
const isUpdate = async (step) => (await linesOf(session('Go.', [step, 'Done.']))).finalUpdate === 2;

describe('boundaries', () => {
  it('marks all seven', async () => {
    const steps = [
      readFile(),
      testsFail,
      bash('git fetch', 'fatal: Authentication failed', 128),
      claim,
      ticketComment('Blocked.'),
      memoryTool('memory_store', {}),
    ];
    const records = cycle(newTicket(), steps);
    expect(await linesOf(records)).toEqual({
      preflight: 1,
      decision: 1,
      working: 2,
      toolCall: 4,
      failure: 7,
      externalFailure: 9,
      finalUpdate: lineOf(records, 'Blocked.'),
    });
  });

  it('takes the first working status, wherever it stands', async () => {
    const records = session('Go.', [status('idle'), readFile(), status('working'), status('working'), 'Done.']);
    expect(await linesOf(records)).toMatchObject({ preflight: null, toolCall: 4, working: 6 });
  });

  it('pairs results with calls that were made side by side', async () => {
    expect(await linesOf(session('Go.', [together(status('working'), readFile(), testsFail), 'Done.']))).toMatchObject({
      toolCall: 3,
      failure: 7,
    });
  });

  it('takes a retried request for a failure', async () => {
    const records = session('Go.', [system('api_error', { error: { status: 429 } }), testsFail, 'Done.']);
    expect(await linesOf(records)).toMatchObject({ failure: 2, externalFailure: 2 });
  });

  it.each([
    'gh pr ready 9',
    'gh pr close 9',
    'gh pr merge 9 --squash',
    'gh -R acme/catalog pr edit 9 --add-reviewer mara',
    'gh issue create -t Bug -b Text',
    'gh issue close 9',
    'gh api --method PATCH repos/a/b/pulls/9 -f title=New',
    'gh api -X POST /repos/a/b/issues/9/labels --input labels.json',
    'gh api repos/a/b/pulls/9/requested_reviewers -f "reviewers[]=mara"',
    'url=$(gh pr create --fill) && echo "$url"',
    'GH_HOST=example.test timeout 30 gh pr comment 9 -F - <<EOF\nDone\nEOF',
    'for n in 1 2; do gh pr comment $n -b Done; done',
    'bash -lc "gh pr comment 9 -b Done"',
    'glab mr update 9 --ready',
    'glab api --hostname example.test -X PUT projects/7/merge_requests/9/discussions/a -f resolved=true',
    'curl -X PUT "$JIRA/rest/api/3/issue/LIB-1" --json @fields.json',
    'uv run python .claude/skills/post-pr/post_pr.py LIB-1',
    'cd .claude/skills/claim-ticket && python3 scripts/claim_ticket_operations.py LIB-1',
  ])('takes `%s` for an update', async (command) => {
    expect(await isUpdate(bash(command))).toBe(true);
  });

  it.each([
    'git push',
    'gh pr view 9 --comments',
    'gh pr checkout 9',
    'gh pr create --help',
    'gh run rerun 9',
    'gh api repos/a/b/pulls -X GET -f state=open',
    'gh api repos/a/b/git/refs/heads/fix -X DELETE',
    'gh repo sync bot/catalog',
    'curl -G "$JIRA/rest/api/2/issue/LIB-1" -d fields=status',
    'curl -X POST "$JIRA/rest/api/2/search" -d @jql.json',
    'curl -X POST localhost:3000/api/comments -d text=Hi',
    'echo "gh pr create --fill"',
    "cat > notes.md <<'EOF'\ngh pr comment 9 -b Done\nEOF",
    'cat .claude/skills/post-pr/post_pr.py',
    'python3 .claude/skills/wrap-up/wrap_up.py LIB-1 --dry-run',
    'python3 .claude/skills/push-and-pr/scripts/push_and_pr_operations.py --find-template',
  ])('takes `%s` for no update', async (command) => {
    expect(await isUpdate(bash(command))).toBe(false);
  });

  it.each([
    ['mcp__mcp-atlassian__jira_update_issue', true],
    ['mcp__mcp-atlassian__jira_add_issues_to_sprint', true],
    ['mcp__mcp-atlassian__jira_link_to_epic', true],
    ['mcp__atlassian__addCommentToJiraIssue', true],
    ['mcp__atlassian__transitionJiraIssue', true],
    ['mcp__github__merge_pull_request', true],
    ['mcp__github__issue_write', true],
    ['mcp__gitlab__update_merge_request', true],
    ['mcp__linear__save_issue', true],
    ['mcp__bot-memory__task_remove', true],
    ['mcp__mcp-atlassian__jira_get_transitions', false],
    ['mcp__mcp-atlassian__jira_get_link_types', false],
    ['mcp__github__pull_request_read', false],
    ['mcp__github__list_issue_comments', false],
    ['mcp__bot-memory__task_check_capacity', false],
    ['mcp__bot-memory__progress_store', false],
    ['mcp__bot-memory__slack_notify', false],
    ['TaskUpdate', false],
    ['TodoWrite', false],
  ])('knows whether %s is an update', async (tool, expected) => {
    expect(await isUpdate(call(tool, {}))).toBe(expected);
  });
});
