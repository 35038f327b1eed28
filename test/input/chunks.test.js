import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readChunks } from '../../src/input/chunks.ts';
import { discover } from '../../src/input/discover.ts';
import { MB } from '../../src/input/limits.ts';
import { folderOf, sourceOf, textOf, zstdOf } from './helpers.js';

const TEXT = '{"name":"Řehoř"}\n';
const utf16 = Buffer.from(`\ufeff${TEXT}`, 'utf16le');

test.each([
  ['gzip', gzipSync(TEXT), TEXT],
  ['gzip files joined by cat', Buffer.concat([gzipSync(TEXT), gzipSync(TEXT)]), TEXT + TEXT],
  ['gzip with padding', Buffer.concat([gzipSync(TEXT), Buffer.alloc(100_000)]), TEXT],
  ['zstd in two frames', Buffer.concat([zstdOf(TEXT, TEXT), zstdOf(TEXT)]), TEXT.repeat(3)],
  ['UTF-16, little-endian', utf16, TEXT],
  ['UTF-16, big-endian', Buffer.from(utf16).swap16(), TEXT],
  ['UTF-16 in gzip', gzipSync(utf16), TEXT],
])('%s is decoded', async (_, bytes, text) => {
  expect(await textOf(sourceOf(bytes))).toBe(text);
});

test('a gzip of many chunks is whole', async () => {
  const text = randomBytes(2 * MB).toString('hex');
  expect((await textOf(sourceOf(gzipSync(text, { level: 1 })))) === text).toBe(true);
});

const wrongChecksum = gzipSync(TEXT);
wrongChecksum[wrongChecksum.length - 6] ^= 1;
const wideWindow = zstdOf(TEXT);
wideWindow[5] = 20 << 3;

test.each([
  ['its gzip data is cut off', gzipSync(TEXT).subarray(0, 20)],
  ['its gzip data is damaged', wrongChecksum],
  ['its zstd data is cut off', zstdOf(TEXT).subarray(0, 20)],
  ['its zstd window is over the limit', wideWindow],
  ['compressed more than 3 times over', gzipSync(gzipSync(gzipSync(gzipSync(TEXT))))],
])('refuses with "%s"', async (message, bytes) => {
  await expect(textOf(sourceOf(bytes))).rejects.toThrow(message);
});

test('absurd inflation is stopped at the limit', async () => {
  const bomb = Buffer.concat(Array(120).fill(gzipSync(Buffer.alloc(MB, '\n'))));
  let total = 0;
  const read = async () => {
    for await (const chunk of readChunks(sourceOf(bomb))) total += chunk.length;
  };
  await expect(read()).rejects.toThrow('inflates to over 500 times');
  expect(total).toBeLessThanOrEqual(100 * MB);
});

test('readings at the same time do not share a buffer', async () => {
  const files = { 'a.jsonl': 'a'.repeat(3 * MB), 'b.jsonl': 'b'.repeat(3 * MB) };
  const { sources } = await discover([folderOf(files)]);
  const texts = await Promise.all(sources.map(textOf));
  expect(texts.map((text) => [text.length, new Set(text).size])).toEqual(Array(2).fill([3 * MB, 1]));
});

test('a growing file reads as it was when found, and a removed one is named', async () => {
  const path = join(folderOf({ 'live.jsonl': TEXT }), 'live.jsonl');
  const [source] = (await discover([path])).sources;
  appendFileSync(path, TEXT);
  expect(await textOf(source)).toBe(TEXT);
  rmSync(path);
  await expect(textOf(source)).rejects.toThrow('no such file');
});
