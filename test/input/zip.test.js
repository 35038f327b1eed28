import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { discover } from '../../src/input/discover.ts';
import { MB } from '../../src/input/limits.ts';
import { folderOf, textOf, zipOf, zstdOf } from './helpers.js';

const FILES = { 'a.jsonl': 'first\n', 'deep/er/ř.jsonl': 'second\n', 'empty.jsonl': '' };
const open = (bytes, name = 'x.zip', options = {}) => discover([join(folderOf({ [name]: bytes }), name)], options);
const contentOf = async ({ sources }) =>
  Object.fromEntries(
    await Promise.all(sources.map(async (each) => [each.member.path, await textOf(structuredClone(each))])),
  );

/** Changes the directory's entry for each of the first members. */
function tamper(zip, count, change) {
  let at = -1;
  for (let index = 0; index < count; index++) {
    at = zip.indexOf('PK\x01\x02', at + 1);
    change(zip.subarray(at));
  }
  return zip;
}

test.each([{ compress: false }, { compress: true }, { forceZip64Format: true }])(
  'members are read in place: %j',
  async (options) => {
    const found = await open(await zipOf(FILES, options), 'download');
    expect(await contentOf(found)).toEqual(FILES);
    expect(found.sources[0].name).toMatch(/download!a\.jsonl$/);
  },
);

test('a member larger than a chunk is streamed', async () => {
  const text = randomBytes(2 * MB).toString('hex');
  expect((await contentOf(await open(await zipOf({ 'big.jsonl': text }))))['big.jsonl'] === text).toBe(true);
});

test('compressed members and a ZIP inside are opened', async () => {
  const inner = await zipOf({ 'c.jsonl': 'c' });
  const zip = await zipOf({ 'a.jsonl.gz': gzipSync('a'), 'b.jsonl.zst': zstdOf('b'), 'inner.zip': inner });
  expect(await contentOf(await discover([folderOf({ 'found.zip': zip })]))).toEqual({
    'a.jsonl.gz': 'a',
    'b.jsonl.zst': 'b',
    'c.jsonl': 'c',
  });
});

test("macOS's and Windows's additions are passed over, and backslashes are folders", async () => {
  const zip = await zipOf({
    'runs+a.jsonl': 'a',
    '__MACOSX/runs/._a.jsonl': '',
    'runs/.DS_Store': '',
    'Thumbs.db': '',
  });
  const found = await open(Buffer.from(zip.toString('latin1').replaceAll('runs+a', 'runs\\a'), 'latin1'));
  expect(await contentOf(found)).toEqual({ 'runs/a.jsonl': 'a' });
  expect(found.passedOver).toHaveLength(3);
});

test('members are chosen by glob, or by the name that a report shows', async () => {
  const path = join(folderOf({ 'x.zip': await zipOf(FILES) }), 'x.zip');
  expect(await contentOf(await discover([path], { include: ['a.*'] }))).toEqual({ 'a.jsonl': 'first\n' });
  expect((await discover([`${path}!a.jsonl`])).sources).toMatchObject([{ name: `${path}!a.jsonl`, named: true }]);
  expect((await discover([`${path}!b.jsonl`])).problems).toMatchObject([{ message: 'the ZIP has no such member' }]);
});

const encrypt = (entry) => entry.writeUInt16LE(1, 8);

test.each([
  ['is cut off', (zip) => zip.subarray(0, -30)],
  ['is encrypted', (zip) => tamper(zip, 3, encrypt)],
  ['inflates to over 500 times', (zip) => tamper(zip, 3, (entry) => entry.writeUInt32LE(90 * MB, 24))],
  ['overlap', (zip) => tamper(zip, 3, (entry) => entry.fill(0, 42, 46).writeUInt32LE(zip.length - 100, 20))],
])('an archive is refused whole: %s', async (message, spoil) => {
  const found = await open(spoil(await zipOf(FILES)));
  expect(found).toMatchObject({ sources: [], problems: [{ message: expect.stringContaining(message) }] });
});

test.each([
  ['encrypted', encrypt],
  ['ZIP method 12', (entry) => entry.writeUInt16LE(12, 10)],
  ['inflates', (entry) => entry.writeUInt32LE(4000 * MB, 24)],
  ['header', (entry) => entry.writeUInt32LE(1, 42)],
])('one bad member is named and the rest go on: %s', async (message, spoil) => {
  const found = await open(tamper(await zipOf(FILES), 1, spoil));
  expect(found.problems).toMatchObject([
    { source: expect.stringMatching(/!a\.jsonl$/), message: expect.stringContaining(message) },
  ]);
  expect(found.sources).toHaveLength(2);
});

test.each([
  ['checksum is wrong', (entry) => entry.writeUInt32LE(1, 16)],
  ['stated size', (entry) => entry.writeUInt32LE(2, 24)],
  ['stated size', (entry) => entry.writeUInt32LE(200, 24)],
])('a member is checked as it is read: %s', async (message, spoil) => {
  const { sources } = await open(tamper(await zipOf(FILES), 1, spoil));
  await expect(textOf(sources[0])).rejects.toThrow(message);
});
