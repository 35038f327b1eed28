import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { streamRecords } from '../../src/input/records.ts';
import { drain } from '../../src/util/drain.ts';
import { itemsOf, sourceOf } from './helpers.js';

const a = { type: 'a', message: { content: [{ text: 'x}{"y\\' }] } };
const b = { type: 'b' };
const [A, B] = [a, b].map((each) => JSON.stringify(each));
const pretty = (value, indent = 2) => JSON.stringify(value, null, indent);
const STAMP = '2026-03-02T10:00:00.1234567Z ';
const linesOf = (pairs) => pairs.map(([line]) => line);

describe('whole records', () => {
  test.each([
    ['JSONL', `${A}\n${B}\n`, [1, 2]],
    ['a byte order mark, CRLF and blank lines', `\ufeff${A}\r\n\r\n \r\n${B}`, [1, 4]],
    ['files with a mark each, joined by cat', `\ufeff${A}\n\ufeff${B}\n`, [1, 2]],
    ['indented lines', `  ${A}\n  ${B}\n`, [1, 2]],
    ['two on a line', `${A}${B}\n`, [1, 1]],
    ['the inside of an array', `${A},\n${B}\n`, [1, 2]],
    ['as jq prints them', `${pretty(a)}\n${pretty(b)}\n`, [1, 11]],
    ['pretty files without a last newline, joined', `${pretty(a, '\t')}${pretty(b)}`, [1, 10]],
    ['a pretty record after a plain one', `${A}\n${pretty(b)}`, [1, 2]],
    ['a pretty array', pretty([a, b]), [2, 12]],
    ['a pretty array with a mark and CRLF', `\ufeff${pretty([a, b]).replaceAll('\n', '\r\n')}`, [2, 12]],
    ['an array on one line', `[${A},${B}]`, [1, 1]],
    ['an array with a record a line', `[\n${A},\n${B}\n]`, [2, 3]],
    ['a page', pretty({ total: 2, items: [a, b], daily: [{ day: 1 }] }), [4, 14]],
    ['two pages', `{"items":[${A}],"total":2}\n{"items":[${B}],"total":2}`, [1, 2]],
    ['a page after a record', `${A}\n{"items":[${B}],"total":2}`, [1, 2]],
    ['a GitHub Actions log', `${STAMP}${A}\n${pretty(b).replace(/^/gm, `job\tRun it\t${STAMP}`)}`, [1, 2]],
    ['kubectl prefixes', `[pod/bot-1/bot] ${STAMP}${A}\n[pod/bot-1/bot] ${B}`, [1, 2]],
    ['UTF-16', Buffer.from(`\ufeff${A}\r\n${B}\r\n`, 'utf16le'), [1, 2]],
  ])('%s', async (_, content, [first, second]) => {
    const records = [
      [first, a],
      [second, b],
    ];
    expect(await itemsOf(content)).toEqual({ records, texts: [], problems: [] });
  });

  test('a record that has items of its own is no page', async () => {
    const record = { type: 'todo', items: [a] };
    expect((await itemsOf(JSON.stringify(record))).records).toEqual([[1, record]]);
  });

  test('an array larger than a chunk is streamed, with true lines', async () => {
    const records = Array.from({ length: 9000 }, (_, id) => ({ id, text: 'ř'.repeat(70) }));
    expect((await itemsOf(pretty(records))).records).toEqual(records.map((each) => [2 + each.id * 4, each]));
  });

  test('any records come back from any layout', async () => {
    const record = fc.record({ type: fc.string(), body: fc.jsonValue({ maxDepth: 3 }) });
    const layouts = fc.constantFrom(
      (all) => all.map((each) => JSON.stringify(each)).join('\n'),
      (all) => all.map((each) => JSON.stringify(each)).join(''),
      (all) => all.map((each) => pretty(each)).join('\n'),
      (all) => JSON.stringify(all),
      (all) => pretty({ items: all }),
    );
    const property = fc.asyncProperty(fc.array(record, { maxLength: 5 }), layouts, async (records, layOut) => {
      const found = await itemsOf(layOut(records));
      expect(JSON.stringify(found.records.map(([, each]) => each))).toBe(JSON.stringify(records));
      expect([found.texts, found.problems]).toEqual([[], []]);
    });
    await fc.assert(property, { seed: 2, numRuns: 300 });
  });
});

describe('damage', () => {
  test('wherever a record is torn, the whole ones around it are kept and it is reported', async () => {
    for (let cut = 1; cut < A.length; cut++) {
      const torn = A.slice(0, cut);
      for (const content of [
        `${torn}\n${B}\n${B}`,
        `${B}\n${torn}\n${B}`,
        `${B}${torn}\n${B}`,
        `${A.slice(cut)}\n${B}\n${B}`,
      ]) {
        const { records, texts } = await itemsOf(content);
        expect(records.filter(([, each]) => each.type)).toEqual([
          expect.arrayContaining([b]),
          expect.arrayContaining([b]),
        ]);
        expect(texts, content).toHaveLength(1);
      }
    }
  });

  test('a whole record is recovered from behind a torn one', async () => {
    for (let cut = 1; cut < A.length; cut++) {
      const torn = A.slice(0, cut);
      expect(await itemsOf(`${torn}${B}\n`)).toEqual({ records: [[1, b]], texts: [[1, torn]], problems: [] });
    }
  });

  test('an object inside a torn record is not taken for a record', async () => {
    expect((await itemsOf(A.slice(0, -1))).records).toEqual([]);
  });

  test('NUL padding is named, and the record after it is read', async () => {
    const { records, problems } = await itemsOf(`${A}\n${'\0'.repeat(50)}${B}\n`);
    expect(linesOf(records)).toEqual([1, 2]);
    expect(problems).toEqual([[2, expect.stringContaining('NUL')]]);
  });

  test('a broken pretty record is one damaged item', async () => {
    const { records, texts } = await itemsOf(`${pretty(a).slice(0, 50)}\n${pretty(b)}`);
    expect(records.map(([, each]) => each)).toEqual([b]);
    expect(linesOf(texts)).toEqual([1]);
  });

  test.each([
    [pretty([b, a]), 2, 5],
    [`{"items":[${B},${A}]}`, 1, 1],
  ])('a cut-off document keeps what was read', async (whole, line, cutLine) => {
    const problems = [[cutLine, expect.stringContaining('cut off')]];
    expect(await itemsOf(whole.slice(0, -20))).toEqual({ records: [[line, b]], texts: [], problems });
  });

  test('a document goes on after a damaged record', async () => {
    const { records, problems } = await itemsOf(pretty({ items: [b, a, b] }).replace('"message":', '"message"'));
    expect(records).toEqual([
      [3, b],
      [16, b],
    ]);
    expect(problems).toEqual([[6, expect.stringContaining('damaged')]]);
  });

  test('text after a document on one line takes none of its records', async () => {
    const { records, problems } = await itemsOf(`{"items":[${A},${B}]}Connection closed`);
    expect([linesOf(records), linesOf(problems)]).toEqual([[1, 1], [1]]);
  });

  test('a document that is cut off before its first record is not taken for an empty one', async () => {
    await expect(itemsOf('{"items":[{"id":')).rejects.toThrow('no record could be read: the JSON document is cut off');
  });

  test('a cut-off page does not take the next page with it', async () => {
    const { records, problems } = await itemsOf(`{"items":[${B},{"type":"cu\n{"items":[${A}]}\n`);
    expect(records.map(([, each]) => each)).toEqual([b, a]);
    expect(linesOf(problems)).toEqual([1]);
  });

  test.each([(deep) => `${deep}\n${B}`, (deep) => `[\n${deep},\n${B}\n]`])(
    'nesting past the limit is refused by name',
    async (layOut) => {
      const { records, problems } = await itemsOf(layOut(`{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`));
      expect(records.map(([, each]) => each)).toEqual([b]);
      expect(problems).toEqual([[expect.any(Number), expect.stringContaining('limit of 1000 levels')]]);
    },
  );

  test('brackets inside a string are no nesting', async () => {
    const record = { text: '[{'.repeat(5000) };
    expect((await itemsOf(JSON.stringify(record))).records).toEqual([[1, record]]);
  });

  test('a cut-off gzip hands over what it held before it fails', async () => {
    const whole = gzipSync(Array.from({ length: 2000 }, (_, id) => `{"id":${id}}\n`).join(''));
    let count = 0;
    const handler = { record: () => count++, text() {}, problem() {} };
    await expect(drain(streamRecords(sourceOf(whole.subarray(0, -200)), handler))).rejects.toThrow(
      'its gzip data is cut off',
    );
    expect(count).toBeGreaterThan(1500);
  });

  test("a tar's members are not read as one file", async () => {
    const header = `${'a.jsonl'.padEnd(257, '\0')}ustar`.padEnd(512, '\0');
    expect(await itemsOf(`${header}${A}\n${B}\n`)).toEqual({ records: [], texts: [[1, header]], problems: [] });
  });

  test('a log line that ends in JSON stays text', async () => {
    const line = `[2026-03-02 10:00:00] Cost push failed: ${B}`;
    expect(await itemsOf(line)).toEqual({ records: [], texts: [[1, line]], problems: [] });
  });

  test('in any jumble, each line that starts at the margin is used or reported', async () => {
    const piece = fc.constantFrom(
      A,
      B,
      '{',
      '[',
      ',',
      ':',
      '"',
      '\\',
      '\n',
      '\n',
      '  ',
      '\0\0',
      'x',
      '{"a":',
      '\ufeff',
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 30 }), async (pieces) => {
      const content = `${B}\n${pieces.join('')}`;
      const told = new Set(linesOf(Object.values(await itemsOf(content)).flat()));
      const atMargin = content.split('\n').flatMap((line, index) => (/^\S/.test(line) ? index + 1 : []));
      expect(atMargin.filter((line) => !told.has(line))).toEqual([]);
    });
    await fc.assert(property, { seed: 3, numRuns: 1000 });
  });

  test('a damaged document never passes for a whole one', async () => {
    const whole = pretty({ items: [a, b, a] });
    const property = fc.asyncProperty(
      fc.nat(whole.length - 1),
      fc.constantFrom('', '"', '}', ']', '{', 'x', '\n'),
      async (at, put) => {
        const content = whole.slice(0, at) + put + whole.slice(at + 1);
        const found = await itemsOf(content).catch((error) => error);
        if (found instanceof Error) return void expect(found.message).toContain('no record could be read');
        const { records, texts, problems } = found;
        const isNamed = texts.length + problems.length > 0;
        expect(isNamed || records.length === (JSON.parse(content).items?.length ?? 1), content).toBe(true);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 600 });
  });
});
