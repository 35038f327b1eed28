import { describe, expect, it } from 'vitest';
import {
  bash,
  call,
  change,
  claim,
  comment,
  cycle,
  feedback,
  jiraTool,
  markAddressed,
  memoryTool,
  merged,
  newTicket,
  openPr,
  paperwork,
  push,
  session,
  taskUpdate,
  ticketComment,
  trackPr,
  transition,
  verdict,
} from '../support.js';

const afterChange = (steps, words) => cycle(newTicket(), [claim, change, steps], words);
const giveUp = ticketComment('I could not finish.');
const rejected = bash(
  'git push',
  " ! [rejected]        bot/LIB-42 -> bot/LIB-42 (fetch first)\nerror: failed to push some refs to 'origin'",
  1,
);
const noPr = bash(
  'gh pr create --fill',
  'pull request create failed: GraphQL: Resource not accessible by integration (createPullRequest)',
  1,
);
const pushAndPr = (output, code) =>
  bash(
    'python3 .claude/skills/push-and-pr/scripts/push_and_pr_operations.py --title Fix',
    `[1/4] Detecting repository configuration...\n✓ Fork\n[2/4] Syncing fork with upstream...\n✓ Synced\n[3/4] Pushing branch to origin...\n${output}`,
    code,
  );
const postPr = (failed) =>
  bash(
    'python3 .claude/skills/post-pr/post_pr.py LIB-42 2>&1',
    ['task_update', 'jira_transition_issue', 'jira_add_comment', 'slack_notify', 'memory_store']
      .map((step) => (step === failed ? `[FAIL] ${step}: HTTP 500` : `[OK] ${step}: done`))
      .join('\n'),
  );
const wrapUp = (failed) =>
  bash(
    'python3 .claude/skills/wrap-up/wrap_up.py LIB-42',
    `WRAP-UP LIB-42\n\n${['Jira transition → Release Pending', 'Jira comment', 'Archive task', 'Slack notify (release_pending)'].map((step, n) => `${n + 1}. ${step}\n  ${n + 1 === failed ? 'FAIL' : 'OK'}`).join('\n')}\n\nDONE — LIB-42 wrapped up`,
  );

describe('bookkeeping-failed', () => {
  it.each([
    ['push', 'a rejection', [rejected, giveUp]],
    [
      'push',
      'a protected branch',
      [bash('git push -u origin HEAD', 'remote: error: GH006: Protected branch update failed', 1), giveUp],
    ],
    [
      'push',
      'a key that is refused',
      [bash('git -C repos/catalog push origin HEAD', 'git@github.com: Permission denied (publickey).', 128)],
    ],
    [
      'push',
      '|| true',
      [
        bash(
          'git push origin HEAD || true',
          "fatal: unable to access 'https://github.com/acme/catalog/': Could not resolve host: github.com",
        ),
      ],
    ],
    [
      'push',
      'a hook',
      [
        call('Bash', { command: 'git push --force origin HEAD' }, 'BLOCKED: force pushes are not allowed', true),
        giveUp,
      ],
    ],
    [
      'push',
      'the last part of a chain',
      [
        bash(
          'git add -A && git commit -m more && git push',
          '[bot/LIB-42 77aa001] more\nremote: GitLab: You are not allowed to push code to this project.',
          1,
        ),
      ],
    ],
    [
      'push',
      'the first part of a chain',
      [
        bash(
          'git push && gh pr create --fill',
          "fatal: Authentication failed for 'https://github.com/acme/catalog.git/'",
          128,
        ),
      ],
    ],
    ['push', 'the script', [pushAndPr('❌ Push failed: remote rejected', 1), giveUp]],
    ['push', 'a commit that was never pushed', []],
    ['pr', 'a refusal', [push, noPr, giveUp]],
    [
      'pr',
      'the second part of a chain',
      [
        bash(
          'git push -u origin HEAD && gh pr create --fill',
          ' * [new branch] HEAD -> bot/LIB-42\npull request create failed: GraphQL: No commits between main and bot/LIB-42',
          1,
        ),
      ],
    ],
    [
      'pr',
      'glab',
      [
        push,
        bash('glab api projects/7/merge_requests -X POST -f title=Fix', 'glab: 403 Forbidden (HTTP 403)', 1),
        giveUp,
      ],
    ],
    [
      'pr',
      'curl that exits 0',
      [
        push,
        bash(
          'curl -s -X POST https://api.github.com/repos/acme/catalog/pulls -d @pr.json',
          '{\n  "message": "Bad credentials",\n  "documentation_url": "https://docs.github.com/rest",\n  "status": "401"\n}',
        ),
      ],
    ],
    [
      'pr',
      'curl to GitLab',
      [
        push,
        bash(
          'curl -s --request POST "$GITLAB/api/v4/projects/7/merge_requests" --form title=Fix',
          '{"message":"401 Unauthorized"}',
        ),
      ],
    ],
    [
      'pr',
      'an MCP tool',
      [
        push,
        call(
          'mcp__github__create_pull_request',
          { owner: 'acme', repo: 'catalog' },
          'failed to create pull request: 422 Validation Failed',
          true,
        ),
      ],
    ],
    [
      'pr',
      'the script',
      [pushAndPr('✓ Pushed\n[4/4] Creating pull/merge request...\n❌ Failed to create PR: HTTP 422', 1)],
    ],
    ['pr', 'a branch that got no PR', [push]],
    [
      'task',
      'an error object',
      [
        push,
        openPr,
        taskUpdate({ status: 'pr_open' }, { error: 'Task LIB-42 not found' }),
        transition(),
        ticketComment(),
      ],
    ],
    [
      'task',
      'a server that is down',
      [
        push,
        openPr,
        taskUpdate({ status: 'pr_open' }, 'MCP error -32000: Connection closed', true),
        transition(),
        ticketComment(),
      ],
    ],
    ['task', 'an update that leaves the status', [push, openPr, markAddressed, transition(), ticketComment()]],
    ['task', 'the script', [push, openPr, postPr('task_update')]],
    ['transition', 'a missing step', [push, openPr, trackPr, ticketComment()]],
    [
      'transition',
      "Jira's own error shape",
      [
        push,
        openPr,
        trackPr,
        transition({ errorMessages: ['You do not have permission.'], errors: {} }),
        ticketComment(),
      ],
    ],
    [
      'transition',
      'an error in plain words',
      [push, openPr, trackPr, transition("Error calling tool 'transition_issue': 400 Bad Request"), ticketComment()],
    ],
    ['transition', 'the script', [push, openPr, postPr('jira_transition_issue')]],
    ['comment', 'a missing step', [push, openPr, trackPr, transition()]],
    [
      'comment',
      'success: false',
      [push, openPr, trackPr, transition(), ticketComment('PR', { success: false, message: 'Rate limited' })],
    ],
    ['comment', 'the script', [push, openPr, postPr('jira_add_comment')]],
    [
      'memory',
      'a store that fails',
      [
        push,
        openPr,
        paperwork,
        memoryTool('memory_store', { title: 'Accents' }, 'Error: embedding service unavailable', true),
      ],
    ],
    ['memory', 'the script', [push, openPr, postPr('memory_store')]],
  ])('finds %s: %s', async (cause, _, steps) => {
    expect(await verdict(afterChange(steps))).toEqual([`bookkeeping-failed/${cause}`]);
  });

  it.each([
    ['comment', wrapUp(2)],
    ['task', wrapUp(3)],
    ['transition', [transition('HTTP 403', true), ticketComment(), taskUpdate({ status: 'archived' })]],
    ['memory', [wrapUp(), memoryTool('memory_store', { title: 'Accents' }, { error: 'database is locked' })]],
  ])('finds %s after a merge', async (cause, steps) => {
    expect(await verdict(cycle(merged(), steps))).toEqual([`bookkeeping-failed/${cause}`]);
  });

  it('finds a reply that failed after a pushed fix', async () => {
    const steps = [change, push, bash('gh pr comment 57 -b Done', 'HTTP 403: Issue is locked', 1), markAddressed];
    expect(await verdict(cycle(feedback(comment('mara', 'Add a test.')), steps))).toEqual([
      'bookkeeping-failed/comment',
    ]);
  });

  it.each([
    ['a push after a rebase', [rejected, bash('git pull --rebase && git push'), openPr, paperwork]],
    [
      'a push to the fork',
      [bash('git push upstream HEAD', 'remote: Permission to acme/catalog.git denied', 128), push, openPr, paperwork],
    ],
    [
      'a push through an MCP tool',
      [
        rejected,
        call('mcp__github__push_files', { repo: 'catalog', branch: 'bot/LIB-42' }, { ref: 'x' }),
        openPr,
        paperwork,
      ],
    ],
    ['a PR through the API', [push, noPr, openPr, paperwork]],
    [
      'a PR through an MCP tool',
      [push, noPr, call('mcp__github__create_pull_request', { repo: 'catalog' }, { number: 57 }), paperwork],
    ],
    [
      'a PR through curl',
      [
        push,
        bash('gh pr create --fill', 'bash: gh: command not found', 127),
        bash('curl -sf -XPOST https://api.github.com/repos/acme/catalog/pulls -d @pr.json', '{"number":57}'),
        paperwork,
      ],
    ],
    [
      'an MR from a push option',
      [
        bash(
          'git push -o merge_request.create origin HEAD',
          'remote: View merge request for bot/LIB-42:\nremote:   https://gitlab.com/acme/catalog/-/merge_requests/57',
        ),
        paperwork,
      ],
    ],
    [
      'an MR that exists',
      [
        push,
        bash(
          'glab mr create --fill -y',
          '409 {message: [Another open merge request already exists for this source branch: !57]}',
          1,
        ),
        paperwork,
      ],
    ],
    [
      'a PR that was created after all',
      [
        push,
        bash('gh pr create --fill', 'HTTP 502: Bad Gateway', 1),
        bash(
          'gh pr list --head bot/LIB-42 --json number,url',
          '[{"number":57,"url":"https://github.com/acme/catalog/pull/57"}]',
        ),
        paperwork,
      ],
    ],
    [
      'a second transition',
      [
        push,
        openPr,
        trackPr,
        transition({ error: 'not valid' }),
        jiraTool('get_transitions', {}),
        jiraTool('transition_issue', { transition_id: '41' }),
        ticketComment(),
      ],
    ],
    [
      'a transition through REST',
      [
        push,
        openPr,
        trackPr,
        transition('timeout', true),
        bash('curl -sS -X POST "$JIRA/rest/api/2/issue/LIB-42/transitions" -d @t.json'),
        ticketComment(),
      ],
    ],
    [
      "Jira's command line",
      [push, openPr, trackPr, bash('jira issue move LIB-42 "Code Review" && jira issue comment add LIB-42 "PR 57"')],
    ],
    [
      'a transition that carries the comment',
      [push, openPr, trackPr, jiraTool('transition_issue', { transition_id: '31', comment: 'PR 57' })],
    ],
    [
      'a ticket that has the status already',
      [push, openPr, trackPr, transition({ error: 'Issue is already in status Code Review' }), ticketComment()],
    ],
    [
      'a task that is added late',
      [
        push,
        openPr,
        taskUpdate({ status: 'pr_open' }, { error: 'not found' }),
        memoryTool('task_add', { external_key: 'LIB-42', status: 'pr_open' }),
        transition(),
        ticketComment(),
      ],
    ],
    [
      'both scripts',
      [
        pushAndPr(
          '✓ Pushed\n[4/4] Creating pull/merge request...\n✓ Created\n\n🎉 PR created: https://github.com/acme/catalog/pull/57',
        ),
        call('Skill', { skill: 'post-pr', args: 'LIB-42' }, 'Launching skill: post-pr'),
        postPr(),
      ],
    ],
    ["a script's step that is repeated by hand", [push, openPr, postPr('jira_transition_issue'), transition()]],
    ['a notification that failed', [push, openPr, postPr('slack_notify')]],
    ['steps in another order', [push, openPr, ticketComment(), transition(), trackPr]],
    [
      'a label that could not be added',
      [push, openPr, bash('gh pr edit 57 --add-label bot', "'bot' not found", 1), paperwork],
    ],
  ])('is quiet on %s', async (_, steps) => {
    expect(await verdict(afterChange(steps))).toEqual([]);
  });

  it('is quiet on work that is saved for the next cycle', async () => {
    const saved = taskUpdate({ metadata: { last_step: 'tests_passing', next_step: 'push_and_pr' } });
    expect(await verdict(afterChange(saved, 'Progress saved. I will resume next cycle.'))).toEqual([]);
  });

  it('asks for no paperwork outside the workflow', async () => {
    expect(await verdict(session('Fix the search and open a PR.', [change, push, openPr, 'Done.']))).toEqual([]);
  });

  it('asks for no paperwork after a notification fails in a wrap-up', async () => {
    expect(await verdict(cycle(merged(), wrapUp(4)))).toEqual([]);
  });
});
