// A cycle keeps only the start of each text, and masking comes later: no cut may hide a secret from it.
import { describe, expect, it } from 'vitest';
import { inspect } from '../../src/pipeline/inspect.ts';
import { findKnownValues } from '../../src/redact/known-values.ts';
import { createRedactor } from '../../src/redact/redactor.ts';
import { clip, tailOf } from '../../src/util/text.ts';
import { privateSamples } from '../redact/samples.js';
import { generator, shows, sourceOf } from '../redact/support.js';
import { apiError, bash, jsonl, session } from '../support.js';

const random = generator(7);

describe('clip', () => {
  it.each([
    ['short text', 20, 'short text'],
    ['one two three', 9, 'one two …'],
    ['one two three', 7, 'one two …'],
    ['{"a":"b","token":"abcdef"}', 22, '{"a":"b" …'],
    ['login --password "two words" now', 24, 'login --password …'],
    ['検索はアクセントを無視します', 5, '検索はアク …'],
    ['x'.repeat(30), 20, '…'],
  ])('cuts %j at %i', (text, length, expected) => {
    expect(clip(text, length)).toBe(expected);
  });

  it('leaves nothing that masking then misses, wherever it cuts', async () => {
    const leaks = [];
    for (const { text, secret } of privateSamples(random)) {
      const redactor = createRedactor();
      redactor.learn(await findKnownValues(sourceOf(jsonl([{ text }]))));
      const cuts = new Set(Array.from(text, (_, length) => clip(text, length)));
      leaks.push(...[...cuts].filter((cut) => secret.length >= 8 && shows(redactor.mask(cut), secret)));
    }
    expect(leaks).toEqual([]);
  });
});

describe('tailOf', () => {
  it.each([
    ['one\ntwo three\nfour', 12, 'four'],
    ['one two three', 7, 'three'],
    ['x'.repeat(30), 20, ''],
  ])('cuts %j at %i', (text, length, expected) => {
    expect(tailOf(text, length)).toBe(expected);
  });
});

describe('a report', () => {
  const secret = random(24);
  const url = `https://bot:${secret}@proxy.corp.internal/v1`;
  it.each([
    ['an API error', (filler) => [apiError(`API Error: 407 {"a":"${filler}","via":"${url}"}`)]],
    ['a command', (filler) => [bash(`A=${filler}=${url} make`), 'Done.']],
    [
      'the end of a long output',
      (filler) => [bash('make', `${'.'.repeat(6000)}\nerror:${url}${filler.repeat(20)}`, 2), 'Done.'],
    ],
  ])('shows no part of a secret in %s', async (_, stepsWith) => {
    for (let length = 150; length <= 280; length += 12) {
      const stdin = [Buffer.from(jsonl(session('Go.', stepsWith('x'.repeat(length)))))];
      expect(shows(JSON.stringify(await inspect(['-'], { stdin })), secret)).toBe(false);
    }
  });
});
