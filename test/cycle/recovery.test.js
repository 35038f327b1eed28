import { describe, expect, it } from 'vitest';
import {
  bash,
  call,
  cycleOf,
  edit,
  markAddressed,
  openPr,
  push,
  readFile,
  session,
  taskUpdate,
  testsFail,
  testsPass,
  ticketComment,
  trackPr,
} from '../support.js';

const boundariesOf = async (...steps) => (await cycleOf(session('Go.', [steps, 'Done.']))).boundaries;
const noClone = bash('git clone https://example.test/a', 'fatal: Authentication failed', 128);
const noPush = bash('git push', 'error: failed to push some refs', 1);
const noStatus = taskUpdate({ status: 'pr_open' }, { error: 'locked' });
const noDesign = call('mcp__figma__get_node', {}, '403 Forbidden', true);
const suiteFails = (...files) =>
  bash('pytest', `${files.map((file) => `FAILED tests/${file}::test_a\n`).join('')}2 failed`, 1);
const passes = (command) => bash(command, '3 passed');

describe('a failure', () => {
  it.each([
    ['tests that pass later', testsFail, testsPass],
    ['a clone by another program', noClone, bash('gh repo clone acme/a')],
    ['a push that a new PR shows to have worked', noPush, openPr],
    ['a status that is set later', noStatus, trackPr],
    ['a missing search program', bash('rg x', 'rg: command not found', 127), bash('grep -r x .', 'a:x')],
    ['a sub-agent whose job is done by hand', call('Task', { prompt: 'Look' }, 'API Error: 500'), readFile()],
    ['an aim that was met already', bash('gh pr create', 'a pull request for branch "a" already exists', 1), []],
    ['a call of an MCP server, by another of it', noDesign, call('mcp__figma__get_page', {}, 'ok')],
    ['the suite, by the one file that failed', suiteFails('test_a.py'), passes('pytest tests/test_a.py')],
    ['the suite, by its folder', suiteFails('test_a.py'), passes('pytest tests/')],
  ])('is recovered: %s', async (_, failing, later) => {
    expect((await boundariesOf(failing, later)).failure.text).toMatch(/^[\w, -]+, recovered: /);
  });

  it.each([
    ['tests, by an edit', testsFail, edit()],
    ['a clone, by a look at the login', noClone, bash('gh auth status')],
    ['a push, by a fetch', noPush, bash('git fetch')],
    ['a status, by a note on the task', noStatus, markAddressed],
    ['a comment on a ticket, by one on a PR', ticketComment('Hi', 'HTTP 500', true), bash('gh pr comment 1 -b Hi')],
    ['a push, by one that came before', [push, noPush], []],
    ['a call of an MCP server, by another server', noDesign, call('mcp__wiki__get_page', {}, 'ok')],
    ['a rerun of CI, by a message', bash('gh run rerun 1', 'HTTP 403', 1), call('mcp__chat__send', {}, 'ok')],
    [
      'the suite, by one of two files that failed',
      suiteFails('test_a.py', 'test_b.py'),
      passes('pytest tests/test_a.py'),
    ],
    ['the suite, by tests picked by name', suiteFails('test_a.py'), passes('pytest tests/test_a.py -k fold')],
    ['the suite, by one package', bash('go test ./...', 'FAIL\tacme/a', 1), bash('go test ./b/...', 'ok  \tacme/b')],
  ])('is not recovered: %s', async (_, failing, later) => {
    expect((await boundariesOf(failing, later)).failure.text).toContain('not recovered: ');
  });

  it.each([
    [
      'npm run build',
      'npm warn Unknown config\n\n> Build error occurred\n[TypeError: x is not a function]',
      '[TypeError: x is not a function]',
    ],
    [
      'git rebase main',
      'Rebasing (1/2)\rRebasing (2/2)\rerror: could not apply 1a2b3c4',
      'error: could not apply 1a2b3c4',
    ],
    ['tool --pr 1', 'Usage: tool [OPTIONS]\n\nError: No such option: --pr', 'Error: No such option: --pr'],
    ['python3 a.py', 'Traceback (most recent call last):\n  File "a.py"\nKeyError: 1\n', 'KeyError: 1'],
    ['make', `${'compiling\n'.repeat(900)}\u001b[31mld: cannot find -lssl\u001b[0m`, 'ld: cannot find -lssl'],
    ['false', '', 'exit code 1, no output'],
  ])('of `%s` is shown by its telling line', async (command, output, line) => {
    expect((await boundariesOf(bash(command, output, 1))).failure.text.split('recovered: ')[1]).toBe(line);
  });
});

describe('in a chain', () => {
  it.each([
    ['npm test && gh pr create', 'Tests: 1 failed', 'did not run'],
    ['git push && gh pr create', 'error: failed to push some refs', 'did not run'],
    ['git push && gh pr create', 'Everything up-to-date\nHTTP 422: Validation Failed', 'failed'],
    ['gh pr create && npm test', 'https://github.com/acme/a/pull/1\nTests: 1 failed', 'worked'],
  ])('only the part that the output points to is blamed: %s (%#)', async (command, output, outcome) => {
    expect((await boundariesOf(bash(command, output, 1))).finalUpdate.text).toBe(`${outcome}: Bash ${command}`);
  });

  it.each([
    ['git fetch && git merge origin/main', 'From example.test\nCONFLICT (content): Merge conflict in a.ts'],
    ['git pull', 'error: Your local changes to the following files would be overwritten by merge:'],
  ])('a conflict is not laid on the remote: %s', async (command, output) => {
    expect(await boundariesOf(bash(command, output, 1))).toMatchObject({ failure: { line: 3 }, externalFailure: null });
  });
});
