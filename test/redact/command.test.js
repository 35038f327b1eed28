import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'redact-'));
afterAll(() => rmSync(folder, { recursive: true }));

const text = 'ann@acme.com and bob@acme.com at Globex\n';
writeFileSync(join(folder, 'notes.txt'), text);
writeFileSync(join(folder, 'team.json'), JSON.stringify({ redaction: { terms: ['Globex'] } }));

function run(args, input) {
  const options = { cwd: folder, input, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [resolve('bin/cycle-inspect.js'), 'redact', ...args],
    options,
  );
  return { status, stdout, stderr };
}

test('it filters a pipe, and says what it masked', () => {
  expect(run(['--config', 'team.json'], text)).toEqual({
    status: 0,
    stdout: '[email:1] and [email:2] at [term:1]\n',
    stderr: 'cycle-inspect: masked 3 values: 2 email, 1 term\n',
  });
});

test('an empty pipe gives an empty one', () => {
  expect(run([], '')).toEqual({ status: 0, stdout: '', stderr: 'cycle-inspect: found nothing to mask\n' });
});

test('-o writes a file, but never over the input', () => {
  expect(run(['notes.txt', '-o', 'safe.txt']).status).toBe(0);
  expect(readFileSync(join(folder, 'safe.txt'), 'utf8')).toBe('[email:1] and [email:2] at Globex\n');
  expect(run(['notes.txt', '-o', 'notes.txt']).status).toBe(2);
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe(text);
});

test.each([
  ['absent.jsonl', /^cycle-inspect: absent.jsonl: no such file or folder\n$/],
  ['.', /^cycle-inspect: redact takes one file or one ZIP, and this input holds \d files\n$/],
])('%s is refused in one line', (input, message) => {
  expect(run([input])).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
