import { describe, expect, it } from 'vitest';
import { bash, call, cycleOf, jiraTool, memoryTool, readFile, session, transition } from '../support.js';

/** `external`, `own` or `none`, by the boundaries that one call sets. */
async function sortOf(step) {
  const { failure, externalFailure } = (await cycleOf(session('Go.', [step, 'Done.']))).boundaries;
  if (externalFailure) return 'external';
  return failure ? 'own' : 'none';
}

const refused = (text, tool = 'Bash') => call(tool, { command: 'rm -rf build' }, text, true);

describe('a shell command', () => {
  it.each([
    ['git fetch', 'fatal: unable to access: SSL certificate problem: self-signed certificate', 128],
    ['git pull', "fatal: could not read Username for 'https://github.com': terminal prompts disabled", 128],
    ['git push', ' ! [remote rejected] main -> main (pre-receive hook declined)', 1],
    ['git push', ' ! [rejected] main -> main (non-fast-forward)', 1],
    ['git push 2>&1 | tail -1', 'fatal: the remote end hung up unexpectedly', 0],
    ['git commit -m x', 'error: gpg failed to sign the data\nfatal: failed to write commit object', 128],
    ['gh pr view 9', 'GraphQL: Could not resolve to a PullRequest with the number of 9.', 1],
    ['gh pr list', 'To get started with GitHub CLI, please run:  gh auth login', 4],
    ['gh pr checks 9', 'error connecting to api.github.com', 1],
    ['gh pr merge 9', 'X Pull request #9 is not mergeable: the base branch policy prohibits the merge.', 1],
    ['gh api repos/a/b/pulls/9 | jq .state', 'gh: API rate limit exceeded (HTTP 403)\nnull', 0],
    [
      'gh api repos/a/b/pulls/9 2>/dev/null || true',
      '{"message":"Not Found","documentation_url":"https://docs.github.com","status":"404"}',
      0,
    ],
    [
      'glab mr view 9',
      'ERROR: Get "https://gitlab.example.test/api/v4": dial tcp: lookup gitlab.example.test: no such host',
      1,
    ],
    ['curl -fsS https://example.test', 'curl: (22) The requested URL returned error: 503', 22],
    ['curl -s https://example.test', '', 6],
    ['curl -si -X POST https://example.test/rest/api/2/issue/LIB-1/comment', 'HTTP/2 401\nserver: x', 0],
    ['wget https://example.test/a.tgz', 'ERROR 403: Forbidden.', 8],
    ['npm ci', 'npm error code ETIMEDOUT\nnpm error network request failed', 1],
    ['npm install 2>&1 | tail -2', 'npm ERR! code E403\nnpm ERR! 403 Forbidden', 0],
    [
      'npm install left-padd',
      'npm error code E404\nnpm error 404 Not Found - GET https://registry.example.test/left-padd',
      1,
    ],
    ['npm test', '> jest\nsh: 1: jest: not found', 127],
    [
      'go mod download',
      'go: example.test/x@v1: Get "https://proxy.example.test": dial tcp 10.0.0.1:443: i/o timeout',
      1,
    ],
    [
      'go test ./...',
      'go: downloading example.test/x v1\na.go:3:2: example.test/x@v1: Get "https://proxy.example.test": dial tcp: lookup proxy.example.test: no such host\nFAIL\tcatalog [setup failed]',
      1,
    ],
    [
      'cargo build',
      'warning: spurious network error\nerror: failed to download from `https://index.example.test`',
      101,
    ],
    ['python -m pytest', '/usr/bin/python: No module named pytest', 1],
    ['uv run ruff check', 'error: Failed to spawn: `ruff`\n  Caused by: No such file or directory (os error 2)', 2],
    ['yq . a.yml | head', 'zsh: command not found: yq', 0],
    [
      'podman pull quay.io/acme/api',
      'Error: initializing source: unauthorized: access to the requested resource is not authorized',
      125,
    ],
    ['oc get pods', 'error: You must be logged in to the server (Unauthorized)', 1],
    ['kubectl get pods', 'Error from server (Forbidden): pods is forbidden', 1],
    ['aws s3 ls', 'An error occurred (ExpiredToken) when calling the ListBuckets operation', 254],
    ['psql -c "select 1"', 'psql: error: FATAL:  password authentication failed for user "app"', 2],
    ['npm test && git push', 'Tests: 12 passed\nfatal: Authentication failed', 128],
    ['grep -q x a.txt && gh pr view 9', 'HTTP 502: Bad Gateway', 1],
  ])('fails from outside: %s (%#)', async (command, output, exitCode) => {
    expect(await sortOf(bash(command, output, exitCode))).toBe('external');
  });

  it.each([
    [
      'npm test',
      'FAIL api.test.ts\n  ● answers 401 Unauthorized\n    Expected: 401\n    Received: 403 Forbidden\nTests: 1 failed',
      1,
    ],
    [
      'pytest',
      'E   ConnectionRefusedError: [Errno 111] Connection refused\nFAILED tests/test_retry.py::test_gives_up\n1 failed',
      1,
    ],
    ['npm test && git push', 'Tests: 1 failed, 11 passed', 1],
    ['npx tsc --noEmit | head', "src/a.ts(3,1): error TS2307: Cannot find module './b'.", 0],
    ['npm run lint 2>&1 | tail -3', '✖ 3 problems (3 errors, 0 warnings)', 0],
    ['ruff check . || true', 'a.py:1:8: F401 `os` imported but unused\nFound 1 error.', 0],
    ['go build ./... 2>&1 | head', '# example.test/catalog\n./a.go:9:2: undefined: fold', 0],
    ['cargo clippy 2>&1 | tail -1', 'error: could not compile `catalog` due to 2 previous errors', 0],
    ['make 2>&1 | tee build.log', 'make: *** [Makefile:2: all] Error 1', 0],
    ['npm test; echo "exit: $?"', 'something broke\nexit: 1', 0],
    ['node --test | tail', '# pass 3\n# fail 1', 0],
    ['python3 tools/gen.py | tail', 'Traceback (most recent call last):\n  File "gen.py"\nKeyError: 1', 0],
    ['./scripts/verify.sh', 'schema OK\nlinks FAIL', 0],
    ['./scripts/verify.sh', 'FAIL: 2 links are broken', 0],
    ['git rebase main', 'CONFLICT (content): Merge conflict in a.ts', 1],
    ['git checkout nope', "error: pathspec 'nope' did not match any file(s) known to git", 1],
    ['git push', 'fatal: The current branch fix has no upstream branch.', 128],
    ['git push origin nope', 'error: src refspec nope does not match any', 1],
    ['gh pr view --jsn state', 'unknown flag: --jsn', 1],
    ['cd repos/nope && git fetch', 'bash: cd: repos/nope: No such file or directory', 1],
    ['cat missing.txt', 'cat: missing.txt: No such file or directory', 1],
    ['grep x missing.txt', 'grep: missing.txt: No such file or directory', 2],
    ['npm run nope', 'npm error Missing script: "nope"', 1],
    ['npm test && grep -c x a.txt', 'Tests: 1 failed', 1],
  ])('fails of itself: %s (%#)', async (command, output, exitCode) => {
    expect(await sortOf(bash(command, output, exitCode))).toBe('own');
  });

  it.each([
    ['grep -rn fold src', '', 1],
    ['cd src && rg -c fold', '', 1],
    ['git log --oneline | grep LIB-42', '', 1],
    ['git grep fold', '', 1],
    ['find . -name "*.ts" | xargs grep -l fold', '', 123],
    ['npm test 2>&1 | grep FAIL', '', 1],
    ['npm run build && grep -c fold dist/a.js', 'built in 2s\n0', 1],
    ['diff -u a b', '-Error: connection refused\n+ok', 1],
    ['git diff --exit-code', '-a\n+b', 1],
    ['git diff --cached --quiet', '', 1],
    ['git merge-base --is-ancestor a b', '', 1],
    ['cmp a b', 'a b differ: byte 1', 1],
    ['test -f a.txt', '', 1],
    ['[ -d repos/catalog ] && echo yes', '', 1],
    ['which grype', '', 1],
    ['pgrep -f vite', '', 1],
    ['gh pr checks 9', 'auth (403 page)\tfail\t1m\nunit\tpass\t1m', 1],
    ['sleep 60 && gh pr checks 9 --watch', 'e2e\tpending\t0', 8],
    ['gh pr checks 9', "no checks reported on the 'fix' branch", 1],
    ['gh run watch 9 --exit-status', "X Run CI (9) completed with 'failure'", 1],
    ['gh run view 9 --log-failed', 'npm ERR! code E401\nfatal: unable to access\nTests: 3 failed', 0],
    [
      'gh api repos/a/b/actions/jobs/9/logs | tail',
      'curl: (6) Could not resolve host: x\nError: Process completed with exit code 1.',
      0,
    ],
    ['glab ci trace 9 | tail', 'ERROR: Job failed: exit code 1', 0],
    ['gh issue view 9', 'title: Push fails\n--\nfatal: Authentication failed\ngh: Not Found (HTTP 404)', 0],
    ['gh api repos/a/b/issues/9/comments --jq ".[].body"', 'I get this:\nError: HTTP 500', 0],
    ['tail -50 server.log', 'Traceback (most recent call last):\nConnectionError: refused', 0],
    ['cat response.json', '{"error": "not found"}', 0],
    ['kubectl logs api-1 | tail', 'panic: nil map\nFATAL: out of memory', 0],
    ['git log -3 && git status', 'fatal: is now a warning\nFAIL fast on bad input', 0],
    ['git commit -m "Handle 403 Forbidden"', '[fix 1a2b3c4] Handle 403 Forbidden', 0],
    [
      'npm test | tail',
      'console.error\n  Error: connect ECONNREFUSED\n✓ prints FAIL on errors\nTests: 12 passed, 12 total',
      0,
    ],
    ['cargo test | tail -1', 'test result: ok. 8 passed; 0 failed', 0],
    ['npm run lint | tail', '✖ 2 problems (0 errors, 2 warnings)', 0],
    ['./scripts/verify.sh', 'PASS: 9\nFAIL: 0', 0],
    [
      'pip install x | tail',
      'WARNING: Retrying after connection broken by ReadTimeoutError\nSuccessfully installed x-1',
      0,
    ],
    ['curl -s https://example.test/job', '{"id": 1, "error": null}', 0],
  ])('does not fail: %s (%#)', async (command, output, exitCode) => {
    expect(await sortOf(bash(command, output, exitCode))).toBe('none');
  });
});

describe('a tool call', () => {
  it.each([
    ['external', 'a permission rule', refused('Permission to use Bash with command rm -rf build has been denied.')],
    ['external', 'an approval that nobody gave', refused('This command requires approval')],
    ['external', 'a hook', refused('Hook PreToolUse:Bash denied this tool')],
    ['external', 'a server that times out', jiraTool('search', {}, 'MCP error -32001: Request timed out', true)],
    ['external', 'a refusal in words of its own', jiraTool('update_issue', {}, "Field 'sprint' cannot be set.", true)],
    ['external', 'ok: false', call('mcp__slack__post_message', {}, { ok: false, error: 'channel_not_found' })],
    ['external', 'a wrapped error object', memoryTool('task_add', {}, { result: '{"error": "At capacity"}' })],
    ['external', 'a sub-agent whose model failed', call('Task', { prompt: 'Look' }, 'API Error: 500 {"type":"error"}')],
    [
      'own',
      'an edit that does not apply',
      refused(
        '<tool_use_error>String to replace not found in file.\nString: if (status === 403) throw new Error("Permission denied")</tool_use_error>',
        'Edit',
      ),
    ],
    ['own', 'a missing file', refused('File does not exist.', 'Read')],
    [
      'own',
      'wrong arguments',
      jiraTool('search', {}, '<tool_use_error>InputValidationError: jql is missing</tool_use_error>', true),
    ],
    ['none', "a person's rejection", refused("The user doesn't want to proceed with this tool use.")],
    ['none', 'a cancelled sibling', refused('<tool_use_error>Sibling tool call errored</tool_use_error>')],
    [
      'none',
      'a cancelled parallel call',
      refused('<tool_use_error>Cancelled: parallel tool call Bash(npm test) errored</tool_use_error>'),
    ],
    ['none', 'a file about errors', readFile('/a.log', 'Error: 403 Forbidden')],
    ['none', 'a ticket about errors', jiraTool('get_issue', {}, { key: 'LIB-1', fields: { error: 'HTTP 500' } })],
    ['none', 'a failed pipeline that is read', call('mcp__gitlab__get_pipeline', {}, { id: 5, status: 'failed' })],
    ['none', 'a log that is read', call('mcp__github__get_job_logs', {}, 'Error: Process completed with exit code 1.')],
    ['none', 'an empty list of errors', jiraTool('create_issue', {}, { key: 'LIB-2', errors: [] })],
    [
      'none',
      'an error status that is reported',
      memoryTool('bot_status_update', { state: 'error' }, { status: 'error', message: 'Jira is down' }),
    ],
  ])('is %s: %s', async (sort, _, step) => {
    expect(await sortOf(step)).toBe(sort);
  });
});

describe('a refusal that is not flagged', () => {
  it.each([
    [
      true,
      bash('glab api projects/1/merge_requests -X POST 2>&1 | head', '{"message":"403 Forbidden"}glab: 403 Forbidden'),
    ],
    [true, bash('glab mr create --fill 2>&1 | tail', '\n   ERROR  \n\n  Post: 403')],
    [true, bash('gh pr create --fill 2>/dev/null || echo "no luck"', 'no luck')],
    [true, transition('Could not move LIB-42')],
    [true, transition('Issue LIB-42 does not exist')],
    [true, transition({ result: { error: 'locked' } })],
    [true, transition({ isError: true })],
    [false, bash('gh pr view 2>/dev/null || echo "no luck"', 'no luck')],
    [false, transition('Moved LIB-42: the build failed')],
    [false, call('mcp__wiki__get_page', {}, 'Page not found')],
    [false, call('mcp__browser__list_console_messages', {}, 'Error: a is undefined')],
  ])('%s (%#)', async (fails, step) => {
    const { boundaries } = await cycleOf(session('Go.', [step, 'Done.']));
    expect(boundaries.externalFailure !== null).toBe(fails);
  });
});
