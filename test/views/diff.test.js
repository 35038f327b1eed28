import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diff, renderDiff } from '../../src/index.ts';
import { align } from '../../src/views/diff/align.ts';
import {
  bash,
  commit,
  cycle,
  edit,
  failingCi,
  lineOf,
  newTicket,
  push,
  run,
  session,
  streamJson,
  testsFail,
  testsPass,
  ticketComment,
  times,
} from '../support.js';
import { DEMO, falseStart, workspace } from './support.js';

const { file, zip } = workspace();
const compare = (good, bad) => diff([file(good), file(bad)]);
const work = (...steps) => cycle(newTicket(), steps);
const statuses = ({ rows }) => rows.slice(2, -1).map(({ status }) => status);

describe('alignment', () => {
  test('keeps every item once and in order, and pairs only equal ones, whatever the window', () => {
    const list = fc.array(fc.integer({ min: 0, max: 4 }), { maxLength: 30 });
    const holds = fc.property(list, list, fc.integer({ min: 1, max: 40 }), (left, right, window) => {
      const pairs = align(left, right, window);
      expect(pairs.flatMap(([l]) => l ?? [])).toEqual([...left.keys()]);
      expect(pairs.flatMap(([, r]) => r ?? [])).toEqual([...right.keys()]);
      expect(pairs.filter(([l, r]) => l !== null && r !== null && left[l] !== right[r])).toEqual([]);
    });
    fc.assert(holds, { seed: 5 });
  });

  test('finds its way back after an insertion, across windows', () => {
    const left = [...Array(50).keys()];
    expect(align(left, left.toSpliced(9, 0, -1, -2), 10).filter(([l, r]) => l === null || r === null)).toHaveLength(2);
  });
});

describe('two cycles', () => {
  test('do not part over ids, times, hashes, tickets or wording', async () => {
    const run = (key, time, hash, words, options) =>
      cycle(
        newTicket({ key }),
        [
          bash(`git checkout -b bot/${key}`, `HEAD is ${hash} since 2026-06-01T${time}Z`),
          bash('npm test', `12 passed in ${time.slice(-2)}.4s`),
          bash(`git commit -am "${words}"`, `[main ${hash}] ${words}`),
          ticketComment(words),
        ],
        words,
        options,
      );
    const good = run('LIB-42', '09:00:11', '5d1e0aa', 'Fold the accents');
    const bad = JSON.parse(
      JSON.stringify(run('LIB-42', '17:30:52', '90bc3f1', 'Accents folded', { sessionId: 'b', start: 900 })).replaceAll(
        'LIB-42',
        'LIB-77',
      ),
    );
    const result = await compare(good, bad);
    expect(result).toMatchObject({ partsAt: null, preflight: [] });
    expect(await renderDiff(result)).toContain('The cycles do not part: 7 steps alike.');
  });

  test('part at a result, which is named by its line', async () => {
    const bad = work(edit(), testsFail, commit);
    const result = await compare(work(edit(), testsPass, commit), bad);
    expect(statuses(result)).toEqual(['same', 'result', 'same']);
    expect(await renderDiff(result, 'text', { width: 200 })).toContain(
      `line ${lineOf(bad, 'FAIL')} of the bad cycle: the same call gets another result`,
    );
  });

  test('meet again after a step that one leaves out or adds', async () => {
    const result = await compare(work(edit(), testsPass, commit, push), work(edit(), commit, bash('ls'), push));
    expect(statuses(result)).toEqual(['same', 'good', 'same', 'bad', 'same']);
  });

  test('part at another edit of the same file', async () => {
    expect(statuses(await compare(work(edit()), work(edit(undefined, 'query', 'lower(query)'))))).toEqual(['input']);
  });

  test('show two results from where they differ', async () => {
    const listing = (last) => work(bash('ls', `${'same.txt\n'.repeat(60)}${last}`));
    const { rows, partsAt } = await compare(listing('lock.json'), listing('lock.yaml'));
    expect([rows[partsAt].good.result.text, rows[partsAt].bad.result.text]).toEqual(['… lock.json', '… lock.yaml']);
  });

  test('show what preflight told differently', async () => {
    const { preflight } = await compare(
      falseStart({}, failingCi({ lastAddressed: null })),
      falseStart({}, failingCi({ issues: 'ci_fail:unit' })),
    );
    expect(preflight).toEqual([
      { about: 'GitHub · LIB-42 · last_addressed', good: null, bad: '2026-05-31T12:00:00Z' },
      {
        about: 'GitHub · LIB-42 · pull request',
        good: expect.stringContaining('e2e'),
        bad: expect.stringContaining('unit'),
      },
    ]);
  });

  test('do not part over what only one format records', async () => {
    const records = work(edit(), testsPass);
    expect((await compare(records, streamJson(records))).partsAt).toBeNull();
  });

  test('that only a runner tells of part at its verdict', async () => {
    const { rows, partsAt } = await compare(run('1', 0), run('2', 500, { status: 'failed' }));
    expect(rows[partsAt].bad).toMatchObject({ line: 2 });
    expect((await compare(run('1', 0), run('2', 500))).partsAt).toBeNull();
  });

  test('that fail with the same line show what else differs', async () => {
    const failing = (got) => work(bash('npm test', `FAIL a.test.ts\nreceived ${got}`, 1));
    expect(await renderDiff(await compare(failing('red'), failing('blue')))).toMatch(
      /^-.*received red\n\+.*received blue$/m,
    );
  });

  test('fold a loop, unless all is asked for', async () => {
    const result = await compare(
      work(testsPass),
      work(
        testsPass,
        times(9, () => bash('curl api', 'Could not resolve host', 6)),
      ),
    );
    expect(await renderDiff(result)).toContain('⋮ 8 more times');
    expect((await renderDiff(result, 'text', { full: true })).match(/Bash curl api/g)).toHaveLength(9);
  });
});

describe('the sides', () => {
  const ids = async (inputs, options) => diff(inputs, options).then(({ good, bad }) => [good.id, bad.id]);

  test('can be two ids, in their order', async () =>
    expect(await ids([DEMO], { cycle: ['2045', '2041'] })).toEqual(['2045', '2041']));

  test('are by default the first divergent cycle and a healthy one', async () =>
    expect(await ids([DEMO])).toEqual(['2041', '2042']));

  test('can be members of a ZIP', async () => {
    const archive = await zip({ 'cycle-1.jsonl': work(push), 'cycle-2.jsonl': falseStart({ sessionId: 'b' }) });
    expect(await ids([`${archive}!cycle-2.jsonl`, `${archive}!cycle-1.jsonl`])).toEqual(['2', '1']);
  });

  const one = file(session('Hello.', 'Hi.'));
  test.each([
    [[one], {}, /needs two cycles/],
    [[one, DEMO], {}, /BAD holds 5 cycles \(2041, .*--cycle GOOD,BAD/],
    [[DEMO], { cycle: ['2041'] }, /takes two cycles/],
    [[DEMO], { cycle: ['2041', '7'] }, /there is no cycle 7/],
    [[one, one, one], {}, /takes GOOD and BAD/],
    [[one, 'absent.jsonl'], {}, /absent.jsonl: no such file/],
  ])('that are unclear are refused (%#)', (inputs, options, message) =>
    expect(diff(inputs, options)).rejects.toThrow(message),
  );
});
