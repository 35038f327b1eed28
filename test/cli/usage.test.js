import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bytecode } from '../../bin/launch.js';
import { session } from '../support.js';
import { DEMO, falseStart, secret, workspace } from '../views/support.js';

const { file, zip, run } = workspace();
const faulty = file(falseStart(), 'cycle-700.jsonl');
const reportOf = (...args) => JSON.parse(run([...args, '--json']).stdout);

test.each([
  [['timline', faulty, '--full'], 'did you mean timeline?'],
  [['nowhere'], 'no such file or folder'],
  [[faulty, '--cycle', '9'], 'matches the filters'],
  [[faulty, '--since', '2026-02-31'], 'since must be a date'],
  [[faulty, '--since', '2026-06-02', '--until', '2026-06-01'], 'since is later than until'],
  [[faulty, '--pr', 'abc'], 'pr must be a number'],
  [['timeline', faulty, '-o', 'events.html'], 'has no format html'],
  [['redact', faulty, '-o', 'safe.zip'], 'only a ZIP gives a ZIP'],
  [['redact', faulty, '-o', 'safe.jsonl.zst'], 'only .gz can be written'],
  [['/dev/zero'], 'a device'],
])('wrong usage %# names its cause', (args, cause) => {
  const { status, stdout, stderr } = run(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(cause)]);
});

test('a span of time that holds no cycle is no error', () =>
  expect(run([faulty, '--since', '2099-01-01']).status).toBe(0));

test('help takes a command', () => expect(run(['help', 'excerpt']).stdout).toContain('--regression'));

test.each([
  ['57', 1],
  ['catalog#57', 1],
  ['https://github.com/acme/catalog/pull/57/files', 1],
  ['https://github.com/acme/catalog/pull/57#issuecomment-9', 1],
  ['loans#57', 0],
  ['5', 0],
])('--pr %s', (pr, found) => expect(reportOf(faulty, '--pr', pr).cycles).toHaveLength(found));

describe('-o', () => {
  test('follows the extension in any case, and compresses for .gz', () => {
    const path = file('', 'REPORT.JSON.gz');
    run([faulty, '-o', path]);
    expect(JSON.parse(gunzipSync(readFileSync(path))).cycles).toHaveLength(1);
  });

  test('never overwrites the configuration', () => {
    const config = file('{}', 'team.json');
    expect(run([faulty, '--config', config, '-o', config]).stderr).toContain('it is an input');
    expect(readFileSync(config, 'utf8')).toBe('{}');
  });

  test('never overwrites an input that could not be read', () => {
    const damaged = file('PK\u0003\u0004', 'cut.zip');
    expect(run([faulty, damaged, '-o', damaged, '--format', 'text']).stderr).toContain('it is an input');
  });

  test('does not put a ZIP in a file that is named as text', async () =>
    expect(run(['redact', await zip({ 'a.jsonl': falseStart() }), '-o', 'safe.jsonl']).status).toBe(2));
});

test("an error message masks the configuration's terms", () => {
  const config = file('{"redaction":{"terms":["bluebird"]}}', 'terms.json');
  const { stderr } = run(['rules', 'bluebird', '--config', config]);
  expect(stderr).toContain('[term:1]');
  expect(stderr).not.toContain('bluebird');
});

test.each([
  [{ CYCLE_INSPECT_TOKEN: secret('own') }, false],
  [{ CYCLE_INSPECT_COOKIE: `theme=dark; sid=${secret('own')}` }, false],
  [{}, true],
])("the operator's own credentials are masked wherever they stand: %#", (env, isShown) => {
  const path = file(session('Hello.', `I saw ${secret('own')} there.`));
  expect(run(['timeline', path], { env }).stdout.includes(secret('own'))).toBe(isShown);
});

test('copies of a transcript are listed, and count once', () => {
  const copies = ['a', 'b', 'c'].map((name) => file(falseStart(), `${name}.jsonl`));
  const [all, one] = [reportOf(faulty, ...copies), reportOf(faulty)];
  expect(all.cycles).toHaveLength(4);
  expect(all.findings).toEqual([]);
  expect(all.totals).toEqual({ ...one.totals, cycles: 4 });
  expect(all.notes).toEqual([expect.stringContaining('Not counted, as a copy')]);
  expect(run([...copies, faulty]).stdout).toBe(run([faulty]).stdout);
});

test('an earlier, partial download of a healthy cycle is no fault', () => {
  const records = readFileSync(join(DEMO, readdirSync(DEMO)[0]), 'utf8');
  const early = file(records.split('\n').slice(0, 4).join('\n'), 'early.jsonl');
  expect(run([early, '--fail-on', 'warning']).status).toBe(1);
  const { status, stdout } = run([early, file(records, 'late.jsonl'), '--json', '--fail-on', 'warning']);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ firstDivergent: null, cycles: [{ isCopy: true }, { isCopy: false }] });
});

test('what a dashboard ZIP lacks is said only of a batch from one', async () => {
  const other = falseStart({ sessionId: '0a1b2c3d-0000-4000-8000-00000000beef' });
  const path = await zip({ 'cycle-1.jsonl': falseStart(), 'cycle-2.jsonl': other });
  expect(run([path]).stderr).toContain('at most 100 cycles');
  expect(run([path, '--cycle', '1']).stderr).toBe('');
  expect(run([file(readFileSync(path), 'other.zip')]).stderr).toBe('');
});

test("workers start under the host program's own flags", () => {
  const program = `
    const { inspect } = await import('cycle-inspect');
    const files = Array.from({ length: 200 }, (_, at) => ${JSON.stringify(faulty)}.replace('cycle-700', \`many-\${at}\`));
    console.log((await inspect(files, { threads: 2 })).cycles.length);`;
  for (let at = 0; at < 200; at++) file(session('Hello.', 'Hi.'), `many-${at}.jsonl`);
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' });
  expect(stdout).toBe('200\n');
});

test('a batch in Markdown opens with its verdict, and quotes no lines twice', () => {
  const { stdout } = run([DEMO, '--format', 'markdown']);
  expect(stdout.split('\n')[2]).toMatch(/^\*\*Faults in \d+ of \d+ cycles.*\*\* First divergent cycle/);
  expect(run([DEMO, '--cycle', '2045', '--format', 'markdown']).stdout).toContain('Quoted above: lines 16, 17, 22.');
});

test('the command gives the same result without its bytecode, or with bytecode that does not fit', () => {
  const root = mkdtempSync(join(tmpdir(), 'package-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of ['bin', 'dist/cli.js', 'package.json']) cpSync(name, join(root, name), { recursive: true });
  const runCopy = () => spawnSync(process.execPath, [join(root, 'bin/cycle-inspect.js'), faulty, '--json']).stdout;
  expect(JSON.parse(runCopy())).toEqual(reportOf(faulty));
  writeFileSync(join(root, 'dist', basename(bytecode.pathname)), 'made by another build of V8');
  expect(JSON.parse(runCopy())).toEqual(reportOf(faulty));
});
