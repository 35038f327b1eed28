import { describe, expect, it } from 'vitest';
import {
  bash,
  call,
  edit,
  findingsOf,
  jiraTool,
  pathIn,
  readFile,
  session,
  testsFail,
  times,
  user,
  verdict,
} from '../support.js';

const loops = async (steps) =>
  (await findingsOf('tool-loop')(session('Fix the search.', [steps, 'Stopping.']))).filter(
    ({ severity }) => severity !== 'info',
  );
const repeat = (count, ...steps) => times(count, () => steps);
const pending = bash('sleep 30 && gh pr checks 57', 'e2e\tpending\t0', 8);
const badEdit = call(
  'Edit',
  { file_path: pathIn(), old_string: 'a', new_string: 'b' },
  '<tool_use_error>String to replace not found in file.</tool_use_error>',
  true,
);

describe('tool-loop', () => {
  it.each([
    ['three failures', repeat(3, testsFail)],
    ['four reads', repeat(4, readFile())],
    ['four searches', repeat(4, jiraTool('search', { jql: 'key = LIB-42' }, { issues: [] }))],
    [
      'failures with words between',
      repeat(3, 'Trying again.', bash('cargo build', 'error[E0432]: unresolved import', 101)),
    ],
    [
      'failures that differ in their timing',
      times(3, (n) => bash('pytest -q', `1 failed, 3 passed in 0.${41 + n}s`, 1)),
    ],
    [
      'failures that differ in a log file',
      times(3, (n) =>
        bash(
          'npm ci',
          `npm error code E401\nnpm error A complete log of this run can be found in: /home/bot/.npm/_logs/2026-06-01T00_00_1${n}_${n}07Z-debug-0.log`,
          1,
        ),
      ),
    ],
    [
      'calls that differ in their description',
      times(3, (n) =>
        call('Bash', { command: 'make', description: `Try ${n}` }, 'Exit code 2\nmake: *** No targets.', true),
      ),
    ],
    ['a read and an edit that fails', repeat(3, readFile(), badEdit)],
    ['an edit that is undone', repeat(3, edit(pathIn(), 'a', 'b'), testsFail, edit(pathIn(), 'b', 'a'), testsFail)],
    [
      'five calls three times over',
      repeat(3, ...['ls', 'pwd', 'git status', 'git diff', 'git log'].map((command) => bash(command, 'x'))),
    ],
    ['polling without end', repeat(12, pending)],
    ['one long loop', repeat(40, testsFail)],
  ])('finds %s, once', async (_, steps) => {
    expect(await loops(steps)).toHaveLength(1);
  });

  it('gives the count and the cost, and quotes the error', async () => {
    const noisy = bash(
      'npm run build',
      'npm warn config production Use --omit=dev\n\n> build\nsrc/a.ts(1,1): error TS2304: Cannot find name x.',
      2,
    );
    const [loop] = await loops(repeat(5, noisy));
    expect(loop.message).toContain('5 times');
    expect(loop.wastedUsd).toBeGreaterThan(0);
    expect(loop.evidence.map(({ text }) => text).join()).toContain('error TS2304');
  });

  it.each([
    ['two failures', repeat(2, testsFail)],
    ['three reads', repeat(3, readFile())],
    ['the same failure after different edits', times(5, (n) => [edit(pathIn(), `v${n}`, `v${n + 1}`), testsFail])],
    ['fewer failures each time', times(4, (n) => bash('pytest -q', `${4 - n} failed in 0.4s`, 1))],
    ['checks that are polled', repeat(8, pending)],
    ['a pause between polls', repeat(6, bash('sleep 20'), bash('glab ci get -p 5', 'status: running'))],
    ['a rollout that is polled', repeat(6, bash('kubectl get pods -n catalog', 'api-1 0/1 ContainerCreating'))],
    [
      'a server that is starting',
      [repeat(4, bash('sleep 2; curl -sf localhost:3000/health', '', 7)), bash('curl -sf localhost:3000/health', 'ok')],
    ],
    ['a background job', repeat(7, call('BashOutput', { bash_id: 'b1' }, '<status>running</status>'))],
    [
      'a status through an MCP tool',
      repeat(6, call('mcp__github__get_pull_request_status', { pullNumber: 57 }, { state: 'pending' })),
    ],
    ['pages of one file', times(6, (n) => call('Read', { file_path: pathIn(), offset: n * 100 }, 'x'))],
    ['runs that a person asked for', repeat(4, testsFail, 'It fails.', user('Again.'))],
  ])('is quiet on %s', async (_, steps) => {
    expect(await loops(steps)).toEqual([]);
  });
});

it.each([
  ['an error', 1, ['tool-loop']],
  ['an answer', 0, []],
])('ids and addresses that differ in %s', async (_, exitCode, expected) => {
  const steps = [1, 2, 3, 4].map((n) => bash('./next-job', `<Job at 0x7f3a${n}c2b1d0> id=A${n}`, exitCode));
  expect(await verdict(session('Go.', [steps, 'Done.']))).toEqual(expected);
});
