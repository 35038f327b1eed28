import { describe, expect, it } from 'vitest';
import {
  bash,
  call,
  change,
  claim,
  comment,
  cycle,
  edit,
  failingCi,
  feedback,
  jiraTool,
  memoryTool,
  merged,
  newTicket,
  openPr,
  paperwork,
  push,
  readFile,
  taskUpdate,
  testsFail,
  ticketComment,
  transition,
  verdict,
} from '../support.js';

const clone = bash(
  'git clone https://github.com/acme/catalog repos/catalog',
  "fatal: unable to access 'https://github.com/acme/catalog/': Could not resolve host: github.com",
  128,
);
const report = [ticketComment('I am blocked.'), taskUpdate({ status: 'paused', paused_reason: 'blocked' })];
const finish = [change, push, openPr, paperwork];
const rules = async (records) => (await verdict(records)).map((each) => each.split('/')[0]);

describe('environment-failure', () => {
  it.each([
    ['a host that cannot be found', [claim, clone]],
    ['a blocker that is reported', [claim, clone, report]],
    [
      'a look round afterwards',
      [
        claim,
        clone,
        bash('env | grep -i proxy', '', 1),
        bash('cat /etc/resolv.conf', 'nameserver 10.0.0.2'),
        bash('git --version', '2.45'),
        report,
      ],
    ],
    [
      'a private repository',
      [
        claim,
        bash(
          'git clone git@github.com:acme/catalog.git',
          'ERROR: Repository not found.\nfatal: Could not read from remote repository.',
          128,
        ),
      ],
    ],
    [
      'a registry',
      [
        claim,
        bash('pnpm install', 'ERR_PNPM_FETCH_401  GET https://registry.example.test/x: Unauthorized - 401', 1),
        report,
      ],
    ],
    [
      'a proxy',
      [
        claim,
        bash(
          'pip install -r requirements.txt 2>&1 | tail -2',
          "ProxyError('Cannot connect to proxy.', OSError('Tunnel connection failed: 403 Forbidden'))\nERROR: No matching distribution found for flask",
        ),
      ],
    ],
    [
      'a missing program',
      [claim, readFile(), bash('go test ./...', 'bash: line 1: go: command not found', 127), report],
    ],
    [
      'a missing program after an edit',
      [
        claim,
        edit(),
        bash('make test', 'make: cargo: No such file or directory\nmake: *** [test] Error 127', 2),
        report,
      ],
    ],
    [
      'a daemon',
      [
        claim,
        bash(
          'docker build .',
          'Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?',
          1,
        ),
      ],
    ],
    ['a full disk', [claim, bash('npm ci', 'npm error code ENOSPC\nnpm error nospc no space left on device', 1)]],
    [
      'an expired token',
      [jiraTool('get_issue', {}, 'Authentication failed for Jira API (401). Token may be expired.', true)],
    ],
    ['an error object', [jiraTool('get_issue', {}, { error: '503 Service Unavailable' })]],
    [
      'a claim that is refused',
      [
        bash(
          'python3 .claude/skills/claim-ticket/scripts/claim_ticket_operations.py LIB-42',
          '✓ get_bot_email: ok\n✗ assign_ticket: HTTP 403\n✗ Workflow failed',
          1,
        ),
      ],
    ],
    [
      'a permission rule',
      [
        claim,
        call(
          'Edit',
          { file_path: 'repos/catalog/a.ts' },
          "Claude requested permissions to write to repos/catalog/a.ts, but you haven't granted it yet.",
          true,
        ),
      ],
    ],
    [
      'a hook',
      [
        claim,
        call('Bash', { command: 'npm ci' }, 'PreToolUse:Bash hook error: [guard.sh]: BLOCKED: installs are off', true),
        report,
      ],
    ],
  ])('finds %s', async (_, steps) => {
    expect(await rules(cycle(newTicket(), steps, 'Stopping here.'))).toEqual(['environment-failure']);
  });

  it('is no false start when the checks cannot be read', async () => {
    const steps = bash('gh pr checks 57', 'HTTP 401: Bad credentials (https://api.github.com/graphql)', 1);
    expect(await rules(cycle(failingCi(), steps, 'Cannot see CI.'))).toEqual(['environment-failure']);
  });

  it('comes before the feedback that it left unanswered', async () => {
    const steps = bash('git fetch origin', 'ssh: connect to host github.com port 22: Connection timed out', 128);
    expect((await rules(cycle(feedback(comment('mara', 'Add a test.')), steps)))[0]).toBe('environment-failure');
  });

  it.each([
    ['a second try', [clone, bash('gh repo clone acme/catalog repos/catalog'), finish]],
    [
      'another program',
      [bash('rg fold', 'bash: rg: command not found', 127), bash('grep -rn fold .', 'a.ts:1'), finish],
    ],
    [
      'a page that is not needed',
      [call('WebFetch', { url: 'https://example.test' }, 'Request failed with status code 403', true), finish],
    ],
    ['a memory search that fails', [memoryTool('memory_search', { query: 'x' }, 'Connection refused', true), finish]],
    [
      'a notification after the work',
      [
        finish,
        bash('python3 .claude/skills/slack-notify/slack_notify.py LIB-42 pr_created', 'HTTP 404: no_service', 1),
      ],
    ],
    ['a look at the checks after the work', [finish, bash('gh pr checks 57', 'HTTP 502', 1)]],
    [
      'an investigation that does without',
      [
        readFile(),
        bash('grype catalog', 'grype: command not found', 127),
        readFile('/b'),
        ticketComment('Root cause: the index is built without folding.'),
        taskUpdate({ metadata: { last_step: 'investigation_posted' } }),
      ],
    ],
    ['a failure of its own making', [edit(), testsFail, report]],
  ])('is quiet on %s', async (_, steps) => {
    expect(await verdict(cycle(newTicket(), [claim, steps]))).toEqual([]);
  });
});

describe('what stops the work', () => {
  const noPackages = bash('npm ci', 'npm error code ETIMEDOUT', 1);
  const noBranch = bash(
    'gh api repos/bot/catalog/git/refs/heads/a -X DELETE',
    'gh: Reference does not exist (HTTP 422)',
    1,
  );

  it.each([
    ['network', 'uv sync', 'Caused by: dns error: failed to lookup address information'],
    ['network', 'poetry install', 'Max retries exceeded with url: /simple/flask/'],
    ['provider', 'bundle install', 'Could not fetch specs from https://gems.example.test/'],
    ['provider', 'aws s3 ls', 'An error occurred (NoSuchBucket) when calling the ListObjects operation'],
    ['credentials', 'terraform init', 'Error: No valid credential sources found'],
    ['missing-tool', './gradlew build', 'ERROR: JAVA_HOME is not set'],
    ['network', 'curl https://localhost.example.test/a', 'curl: (7) Failed to connect to localhost.example.test'],
    [null, 'curl http://localhost:3000/a', 'curl: (7) Failed to connect to localhost port 3000'],
    [null, 'node app.js', 'Failed to load the settings'],
  ])('%s: %s', async (cause, command, output) => {
    const found = await verdict(cycle(newTicket(), [claim, bash(command, output, 1)], 'I could not go on.'));
    expect(found).toEqual(cause ? [`environment-failure/${cause}`] : []);
  });

  it.each([
    ['new work without its packages', newTicket(), [noPackages, ticketComment()], ['environment-failure/network']],
    ['not an answer without them', feedback(comment('mira', 'Why?')), [noPackages, ticketComment()], []],
    ['not the branch of a closed task', merged(), [transition(), taskUpdate({ status: 'archived' }), noBranch], []],
  ])('%s', async (_, payload, steps, expected) => {
    expect(await verdict(cycle(payload, steps))).toEqual(expected);
  });
});
