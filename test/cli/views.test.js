import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EVENT_KINDS } from '../../src/views/events/moment.ts';
import { bash, jsonl, session, times } from '../support.js';
import { BIN, DEMO, falseStart, workspace } from '../views/support.js';

const { file, run } = workspace();
const path = file(falseStart(), 'cycle-700.jsonl');
const healthy = file(session('Hello.', 'Hi.', { sessionId: 'other' }));
const COMMANDS = [['timeline'], ['preflight'], ['excerpt'], ['diff', healthy]];

describe.each(COMMANDS)('%s', (...command) => {
  test('takes an option before or after its name, and a pipe as well as a file', () => {
    const after = run([...command, '--json', path]);
    expect(after).toMatchObject({ status: 0, stderr: '' });
    expect(run(['--json', ...command, path]).stdout).toBe(after.stdout);
    const piped = JSON.parse(run([...command, '-', '--json'], { input: jsonl(falseStart()) }).stdout);
    expect(piped.cycle ?? piped.bad).toMatchObject({ source: 'stdin', task: 'LIB-42' });
  });

  test('meets --fail-on with exit 1', () => expect(run([...command, path, '--fail-on', 'error']).status).toBe(1));

  test('refuses a missing file in one line', () => {
    expect(run([...command, 'absent.jsonl'])).toEqual({
      status: 2,
      stdout: '',
      stderr: 'cycle-inspect: absent.jsonl: no such file or folder\n',
    });
  });

  test('never writes over its input', () => {
    expect(run([...command, path, '-o', path]).status).toBe(2);
    expect(readFileSync(path, 'utf8')).toBe(jsonl(falseStart()));
  });
});

test('-o chooses the format by its extension', () => {
  const target = file('', 'timeline.md');
  expect(run(['timeline', path, '-o', target])).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(readFileSync(target, 'utf8')).toMatch(/^## Cycle 700/);
});

test('which cycle was chosen goes to standard error', () => {
  const { stdout, stderr } = run(['excerpt', DEMO]);
  expect(stderr).toMatch(/^cycle-inspect: Of 5 cycles, this is 2042.*--cycle ID/);
  expect(stdout).not.toContain('--cycle');
  expect(run(['excerpt', DEMO, '--cycle', '2045'])).toMatchObject({
    stderr: '',
    stdout: expect.stringContaining('**Cycle:** `2045`'),
  });
});

test("the timeline's filters reach it", () => {
  const { stdout } = run([
    'timeline',
    path,
    '--kind',
    'call,message',
    '--lines',
    '4-',
    '--grep',
    'pr CHECKS',
    '-f',
    'ndjson',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ line: 4, tool: 'Bash', text: 'gh pr checks 57' });
});

test("the excerpt's options reach it", () => {
  const { stdout } = run([
    'excerpt',
    path,
    '--around',
    'toolCall',
    '--no-results',
    '--propose',
    'Skip it.',
    '--max-chars',
    '2400',
  ]);
  expect(stdout.length).toBeLessThanOrEqual(2400);
  expect(stdout).toMatch(/Skip it\..*\[result left out\]/s);
});

test('--fixture prints the fixture alone', () => {
  expect(Object.keys(JSON.parse(run(['preflight', path, '--fixture']).stdout))).toEqual([
    'cycle',
    'script',
    'observed',
    'expected',
    'task',
    'pr',
    'comments',
  ]);
});

test("a script's output can be piped in", () => {
  const { status, stdout } = run(['preflight', '--fail-on', 'error'], {
    input: 'debug\n{"status":"skip","content":"none"}\n',
  });
  expect([status, stdout]).toEqual([1, expect.stringContaining('belongs on standard error')]);
});

test('rules reads the configuration', () => {
  const config = file(JSON.stringify({ rules: { 'tool-loop': { failing: 7 } } }), 'team.json');
  expect(JSON.parse(run(['rules', 'tool-loop', '--json', '--config', config]).stdout).rules[0].thresholds.failing).toBe(
    7,
  );
});

test('colour comes only when it is asked for', () => {
  expect(run(['timeline', path], { env: { FORCE_COLOR: '1' } }).stdout).toContain('\u001b[');
  expect(run(['--no-color', 'timeline', path], { env: { FORCE_COLOR: '1' } }).stdout).toBe(
    run(['timeline', path]).stdout,
  );
});

test.each([
  [['timeline', path, '--lines', '9-3'], /first line first/],
  [['timeline', path, '--lines', 'x'], /as in 10-40/],
  [['timeline', path, '--kind', 'x'], /no kind of event/],
  [['--format', 'ndjson', 'excerpt', path], /has no format ndjson; give --format markdown, json/],
  [['--task', 'LIB-42', 'rules'], /rules has no option --task/],
  [['excerpt', path, '--max-chars', '0'], /whole number/],
  [['preflight', healthy, '--fixture'], /no preflight results/],
  [['diff', '-', '-'], /only one side/],
])('wrong usage is one line and exit 2 (%#)', (args, message) => {
  const { status, stdout, stderr } = run(args);
  expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
  expect(stderr).toMatch(message);
});

test.each([
  [
    'a timeline',
    [
      'timeline',
      file(
        session(
          'Go.',
          times(3000, (at) => bash(`cat ${at}`, 'text')),
        ),
      ),
    ],
  ],
  ['the help', ['timeline', '--help']],
])('a closed pipe ends %s quietly', async (_, args) => {
  const child = spawn(process.execPath, [BIN, ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  child.stdout.destroy();
  const stderr = child.stderr.toArray();
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(await stderr).toEqual([]);
});

describe('docs/commands.md', () => {
  const manual = readFileSync('docs/commands.md', 'utf8');

  test.each([[], ['timeline'], ['preflight'], ['excerpt'], ['diff'], ['redact'], ['rules']].map((each) => [each]))(
    'names every option of %j',
    (command) => {
      const options = run([...command, '--help']).stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
      expect(options.filter((option) => !manual.includes(option))).toEqual([]);
    },
  );

  test('names every kind of event, as the help does', () => {
    const help = run(['timeline', '--help']).stdout;
    expect(EVENT_KINDS.filter((kind) => !manual.includes(`\`${kind}\``) || !help.includes(kind))).toEqual([]);
  });
});
