import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS, MB } from '../../src/input/limits.ts';
import { splitLines } from '../../src/input/lines.ts';

test('the lines are the same wherever the chunks are cut, and though their buffer is reused', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'ř', '\n', '\r', '\u2028', '😀'), maxLength: 60 });
  const property = fc.property(text, fc.integer({ min: 1, max: 9 }), (content, size) => {
    const lines = [];
    const splitter = splitLines((bytes, start, end, line) => lines.push([line, bytes.toString('utf8', start, end)]));
    const bytes = Buffer.from(content);
    const reused = Buffer.alloc(size);
    for (let at = 0; at < bytes.length; at += size) splitter.push(reused.subarray(0, bytes.copy(reused, 0, at)));
    splitter.end();
    const expected = content.split('\n').map((each, index) => [index + 1, each]);
    expect(lines).toEqual(expected.at(-1)[1] === '' ? expected.slice(0, -1) : expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('an 80 MB line is read, and one past the limit is refused by its number', () => {
  const lengths = [];
  const splitter = splitLines((_, start, end) => lengths.push(end - start));
  const push = (bytes) => {
    for (let sent = 0; sent < bytes; sent += MB) splitter.push(Buffer.alloc(MB, 'x'));
  };
  push(80 * MB);
  splitter.push(Buffer.from('\n'));
  expect(lengths).toEqual([80 * MB]);
  expect(() => push(LIMITS.recordBytes + MB)).toThrow('line 2 is longer than the limit of 128 MB');
});
