import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { discover } from '../../src/input/discover.ts';
import { LIMITS, MB } from '../../src/input/limits.ts';
import { folderOf, textOf, zipOf } from './helpers.js';

const filesOf = (...paths) => folderOf(Object.fromEntries(paths.map((path) => [path, '{}\n'])));
const below = (root, { sources }) => sources.map(({ name }) => name.slice(root.length + 1));

test('a folder is walked in a fixed order, and what is passed over is said', async () => {
  const root = filesOf(
    'b.jsonl',
    'a/bot.log.1',
    'a/x.jsonl.gz',
    '.claude/s.jsonl',
    '.git/HEAD',
    'node_modules/p.json',
    'shot.png',
  );
  const found = await discover([root]);
  expect(below(root, found)).toEqual(['.claude/s.jsonl', 'a/bot.log.1', 'a/x.jsonl.gz', 'b.jsonl']);
  expect(found.notes).toEqual([`Passed over ${root}/.git and 2 more (not records).`]);
  expect(found.sources.some(({ named }) => named)).toBe(false);
});

test("gptme's copies are passed over only beside a conversation", async () => {
  const root = filesOf('chat/conversation.jsonl', 'chat/events.jsonl', 'chat/branches/undo.jsonl', 'own/events.jsonl');
  for (const input of [root, `${root}/**/*.jsonl`]) {
    expect(below(root, await discover([input]))).toEqual(['chat/conversation.jsonl', 'own/events.jsonl']);
  }
});

test('a file is given once under any of its names, and link loops end', async () => {
  const root = filesOf('a.jsonl');
  symlinkSync('a.jsonl', join(root, 'link.jsonl'));
  symlinkSync('.', join(root, 'again'));
  symlinkSync('self', join(root, 'self'));
  const found = await discover([root, `${root}/./a.jsonl`]);
  expect(found.sources).toMatchObject([{ name: `${root}/a.jsonl`, named: true }]);
  expect(found.problems).toEqual([{ source: `${root}/self`, line: null, message: 'its symbolic links form a loop' }]);
});

test.each([
  [{ include: ['*idle*'] }, ['new/idle.jsonl', 'old/idle.jsonl']],
  [{ include: ['new/*.jsonl'] }, ['new/idle.jsonl', 'new/work.jsonl']],
  [{ include: ['*.dump'] }, ['new/raw.dump']],
  [{ exclude: ['old'] }, ['new/idle.jsonl', 'new/work.jsonl']],
  [{ include: ['*.jsonl'], exclude: ['idle.*'] }, ['new/work.jsonl']],
])('%j', async (options, expected) => {
  const root = filesOf('new/idle.jsonl', 'new/raw.dump', 'new/work.jsonl', 'old/idle.jsonl');
  expect(below(root, await discover([root], options))).toEqual(expected);
});

test('a glob matches files and folders, and a name that exists is no glob', async () => {
  const root = filesOf('run-1/a.jsonl', 'run-2.jsonl', 'other.jsonl', 'copy [1].jsonl', 'copy 1.jsonl');
  expect(below(root, await discover([`${root}/run-*`]))).toEqual(['run-1/a.jsonl', 'run-2.jsonl']);
  expect(below(root, await discover([`${root}/copy [1].jsonl`]))).toEqual(['copy [1].jsonl']);
});

test('each input that fails is named, and the others go on', async () => {
  const root = filesOf('a.jsonl');
  const found = await discover([`${root}/gone (1).jsonl`, `${root}/*.zst`, `${root}/a.jsonl`]);
  expect(found.problems.map(({ message }) => message)).toEqual([
    'no such file or folder',
    'no file matches this pattern',
  ]);
  expect(below(root, found)).toEqual(['a.jsonl']);
});

test('a folder with nothing to read is a problem', async () => {
  expect((await discover([folderOf()])).problems).toMatchObject([{ message: 'nothing to read: it is empty' }]);
});

test('the home folder is shown as ~', async () => {
  vi.stubEnv('HOME', filesOf('a.jsonl'));
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await discover(['~/a.jsonl'])).sources).toMatchObject([{ name: '~/a.jsonl' }]);
});

test.each([
  ['text', () => Buffer.from('{}\n'), 'stdin'],
  ['gzip', () => gzipSync('{}\n'), 'stdin'],
  ['a ZIP', () => zipOf({ 'a.jsonl': '{}\n' }), 'stdin!a.jsonl'],
])('piped %s can be read twice', async (_, make, name) => {
  const { sources } = await discover(['-', '/dev/stdin'], { stdin: [await make()] });
  expect(sources).toMatchObject([{ name }]);
  expect([await textOf(sources[0]), await textOf(sources[0])]).toEqual(['{}\n', '{}\n']);
});

test('a large pipe is held outside memory', async () => {
  const stdin = Array.from({ length: LIMITS.spoolMemoryBytes / MB + 2 }, (_, index) => Buffer.alloc(MB, 97 + index));
  const { sources, close } = await discover(['-'], { stdin });
  onTestFinished(close);
  expect(sources[0].location.kind).toBe('spool');
  expect((await textOf(sources[0])) === stdin.join('')).toBe(true);
});

test('a named pipe is read when named, and passed over in a folder', async () => {
  const root = filesOf('a.jsonl');
  const path = join(root, 'pipe');
  execFileSync('mkfifo', [path]);
  expect((await discover([root])).passedOver).toEqual([path]);
  const [{ sources }] = await Promise.all([discover([path]), writeFile(path, 'piped')]);
  expect(await textOf(sources[0])).toBe('piped');
});
