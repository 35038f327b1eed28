import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  linkSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { deliver } from '../../src/cli/deliver.ts';
import { writeOutput } from '../../src/cli/output.ts';
import { discover } from '../../src/input/discover.ts';
import { folderOf, zipOf } from '../input/helpers.js';

describe('to a file', () => {
  test('it is private, in order, and reached through a link', async () => {
    const root = folderOf({ 'report.txt': 'old' });
    symlinkSync('report.txt', join(root, 'link'));
    await writeOutput(['a', Buffer.from('b'), 'c'], { path: join(root, 'link'), inputs: [] });
    expect(readFileSync(join(root, 'report.txt'), 'utf8')).toBe('abc');
    expect(statSync(join(root, 'report.txt')).mode & 0o777).toBe(0o600);
    expect(readdirSync(root)).toEqual(['link', 'report.txt']);
  });

  test('a failure midway leaves the old file as it was', async () => {
    const root = folderOf({ 'report.txt': 'old' });
    function* failing() {
      yield Buffer.from('new');
      throw new Error('midway');
    }
    await expect(writeOutput(failing(), { path: join(root, 'report.txt'), inputs: [] })).rejects.toThrow(/^midway$/);
    expect(readdirSync(root).map((name) => readFileSync(join(root, name), 'utf8'))).toEqual(['old']);
  });

  test.each(['a.jsonl', 'soft', 'hard', 'b.zip'])('an input is never overwritten: %s', async (name) => {
    const root = folderOf({ 'a.jsonl': '{}', 'b.zip': await zipOf({ 'c.jsonl': '{}' }) });
    const { sources } = await discover([root]);
    symlinkSync('a.jsonl', join(root, 'soft'));
    linkSync(join(root, 'a.jsonl'), join(root, 'hard'));
    await expect(deliver({ output: ['x'], sources }, { output: join(root, name) })).rejects.toThrow('it is an input');
  });

  test('a named pipe is written to and stays a pipe', async () => {
    const path = join(folderOf(), 'pipe');
    execFileSync('mkfifo', [path]);
    const [received] = await Promise.all([readFile(path, 'utf8'), writeOutput(['x'], { path, inputs: [] })]);
    expect([received, lstatSync(path).isFIFO()]).toEqual(['x', true]);
  });

  test('a missing folder is named', async () => {
    const path = join(folderOf(), 'gone', 'x');
    await expect(writeOutput(['x'], { path, inputs: [] })).rejects.toThrow(
      `cannot write ${path}: no such file or folder`,
    );
  });
});

describe('in a process that writes without end', () => {
  function start(path, stdout = 'pipe') {
    const contents = `
      import { writeOutput } from '../../src/cli/output.ts';
      function* endless() { yield Buffer.from('x'); process.send('writing'); for (;;) yield Buffer.from('x'); }
      writeOutput(endless(), { path: process.argv[2], inputs: [] }).catch((error) => console.error(error.message));`;
    const outfile = join(folderOf(), 'writer.cjs');
    const resolveDir = fileURLToPath(new URL('.', import.meta.url));
    buildSync({ stdin: { contents, resolveDir }, bundle: true, platform: 'node', outfile });
    const child = spawn(process.execPath, [outfile, path], { stdio: ['ignore', stdout, 'pipe', 'ipc'] });
    return { child, ended: Promise.all([once(child, 'exit'), text(child.stderr)]) };
  }

  test('a closed pipe ends it quietly', async () => {
    const { child, ended } = start('-');
    await once(child, 'message');
    child.stdout.destroy();
    expect(await ended).toEqual([[0, null], '']);
  });

  test('Ctrl-C leaves no file', async () => {
    const root = folderOf();
    const { child, ended } = start(join(root, 'report.txt'));
    await once(child, 'message');
    expect(readdirSync(root)).toHaveLength(1);
    child.kill('SIGINT');
    expect(await ended).toEqual([[null, 'SIGINT'], '']);
    expect(readdirSync(root)).toEqual([]);
  });

  test.runIf(existsSync('/dev/full'))('a full disk gives one line', async () => {
    const full = openSync('/dev/full', 'w');
    const [, stderr] = await start('-', full).ended;
    closeSync(full);
    expect(stderr).toBe('cannot write the output: no space left on the disk\n');
  });
});
