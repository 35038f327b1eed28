import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inspect } from '../../dist/index.js';
import { bash, jsonl, session, times } from '../support.js';
import { BIN, DEMO, falseStart, secret, workspace } from '../views/support.js';

const { file, zip, run } = workspace();
const faulty = file(falseStart(), 'cycle-700.jsonl');
const sessionId = '0a1b2c3d-0000-4000-8000-00000000beef';
const healthy = file(session('Hello.', 'Hi.', { sessionId }), 'healthy.jsonl');

describe('exit codes', () => {
  test.each([
    [0, [faulty]],
    [1, [faulty, '--fail-on', 'error']],
    [1, [faulty, '--fail-on', 'warning']],
    [0, [healthy, '--fail-on', 'warning']],
    [2, [healthy, '--fail-on', 'sometimes']],
    [2, [healthy, '--since', 'yesterday']],
    [2, [healthy, '--json', '--format', 'html']],
  ])('%i for case %#', (status, args) => expect(run(args).status).toBe(status));

  test('an input that cannot be read gives 2, and the others are still reported', () => {
    const { status, stdout, stderr } = run([faulty, 'absent.jsonl', '--json', '--fail-on', 'error']);
    expect(status).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject({ cycles: [{ id: '700' }], complete: false });
    expect(stderr).toBe('cycle-inspect: absent.jsonl: no such file or folder\n');
  });
});

test.each([
  ['an empty file', '', /empty/],
  ['a web page', '<!doctype html><html></html>', /HTML/],
  ["another program's JSON", '{"name":"catalog","private":true}\n', /no known|not a/],
])('%s gets one line that names the cause', (_, input, cause) => {
  const { status, stdout, stderr } = run(['-'], { input });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^cycle-inspect: stdin: .+\n$/);
  expect(stderr).toMatch(cause);
});

test('a file that is still being written is read up to its torn line, which is named', () => {
  const text = jsonl(session('Go.', [bash('ls', 'a'), 'Done.']));
  const { status, stdout, stderr } = run(['-', '--json'], { input: text.slice(0, -40) });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ cycles: [{ toolCalls: 1 }], problems: [{ line: 4 }] });
  expect(stderr).toMatch(/^cycle-inspect: stdin:4: .+\n$/);
});

test.each([sessionId, '0a1b2c3d', '0a1b2c3d…beef'])('--cycle takes %s', (id) => {
  const { cycles } = JSON.parse(run([faulty, healthy, '--json', '--cycle', id]).stdout);
  expect(cycles.map((cycle) => cycle.id)).toEqual([sessionId]);
});

test('-o writes a private file in the format of its extension, and never over an input', () => {
  const output = healthy.replace(/healthy\.jsonl$/, 'report.json');
  expect(run([faulty, '-o', output])).toMatchObject({ status: 0, stdout: '' });
  expect(readFileSync(output, 'utf8')).toBe(run([faulty, '--json']).stdout);
  expect(statSync(output).mode & 0o077).toBe(0);

  const before = readFileSync(faulty, 'utf8');
  expect(run([faulty, '-o', faulty]).status).toBe(2);
  expect(readFileSync(faulty, 'utf8')).toBe(before);
});

test('a secret that one member of a ZIP labels is masked in the report on another', async () => {
  const value = secret('zip');
  const path = await zip({
    'cycle-1.jsonl': session('Go.', [bash('env', `DEPLOY_TOKEN=${value}`), 'Done.'], { sessionId: 'a' }),
    'cycle-2.jsonl': session('Go on.', [bash(`deploy ${value}`), 'Done.'], { sessionId: 'b', start: 600 }),
  });
  const { cycles } = JSON.parse(run([path, '--json', '--cycle', '2']).stdout);
  expect(cycles[0].boundaries.toolCall.summary).toBe('Bash deploy [token:1]');
});

test('the library gives what --json prints', async () => {
  expect(`${JSON.stringify(await inspect([DEMO]), null, 2)}\n`).toBe(run([DEMO, '--json']).stdout);
});

describe('a batch', () => {
  const steps = (index) => [
    times(3 + (index % 2), () => bash('make', 'Error 2', 2)),
    bash('cat log', 'x'.repeat(300_000)),
  ];
  const paths = times(40, (index) =>
    file(session(`Task ${index}`, [steps(index), 'Done.'], { sessionId: `s${index}`, start: index * 600 })),
  );

  test('is reported alike on any number of threads', () => {
    const [one, ...more] = [1, 2, 3].map((threads) => run([...paths, '--json', '--threads', `${threads}`]).stdout);
    expect(JSON.parse(one).cycles.map(({ findings }) => findings[0].rule)).toEqual(times(40, () => 'tool-loop'));
    for (const other of more) expect(other).toBe(one);
  });

  test('ends quietly on a closed pipe', () => {
    const command = `"${process.execPath}" "${BIN}" "$@" --json | head -c 1`;
    const { stdout, stderr } = spawnSync('sh', ['-c', command, 'sh', ...paths], { encoding: 'utf8' });
    expect({ stdout, stderr }).toEqual({ stdout: '{', stderr: '' });
  });
});
