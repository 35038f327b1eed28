import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '../../src/report/render.ts';
import { wrap } from '../../src/report/text/layout.ts';
import { number } from '../../src/util/words.ts';
import { claudeSession, fixtures, run, shell, times } from '../producers.js';
import { falseStart, looped, manyCycles, reportOn, series, skipped, worked } from './support.js';

const textOf = async (files, options) =>
  render(await reportOn(files, { brief: true, ...options }), 'text', { width: 80 });
const rowsOf = (text) =>
  /^ {2}task .*\n((?:.+\n)+)/m
    .exec(text)[1]
    .trimEnd()
    .split('\n')
    .map((row) => row.trim().split(/ {2,}/));

describe('the text of one cycle', () => {
  it('gives the verdict, the evidence and the boundaries', async () => {
    expect(await textOf(falseStart(1))).toMatchInlineSnapshot(`
      "Cycle 1 · TIDE-7 · tides · builder · 2026-06-01 00:30 UTC · 20s · $0.20

      ✖ False-positive preflight: this session should not have started
        The CI failure on tides#5 was addressed at 2026-05-31 08:00, nobody has
        commented since, and the session changed nothing.
        First check: the provider's response against the start signal of the
        gh-pr-status script.
        false-positive-start/handled-ci-failure · layer: false-positive-preflight

          line 2  CI FAILING · PR tides#5 (github) state=OPEN [ci_fail:e2e] ·
                  last_addressed: 2026-05-31T08:00:00Z
          line 5  Same failure as before. NO_WORK_FOUND

        preflight     line 2  00:30:00  gh-pr-status start
        decision      line 2  00:30:00  start
        working       none
        tool call     line 3  00:30:00  shell gh pr checks 5
        failure       none
        final update  none

        1 tool call
        tokens: 100 in, 20 out, 0 cache read, 0 cache write
        lines are those of events.jsonl
      "
    `);
  });

  it('names lines that repeat, and does not quote them again', async () => {
    const text = await textOf(looped(1));
    expect(text).toMatch(/line 3 {2}shell npm run tides\n {4}line 4 {2}the same\n/);
    expect(text).toMatch(/failure +line 2.*\n(?: {20}.*\n)? {2}external +none/);
  });

  it.each([
    [worked(1), '✔ No fault found\n'],
    [skipped(1), '✔ No fault found: no session ran\n'],
    [claudeSession('s1', 0), '✔ No fault found: the session changed nothing\n'],
    [run(1, 0).slice(0, 1), 'does not show what the session did\n'],
  ])('says what a cycle without faults did (%#)', async (files, verdict) => {
    expect(await textOf(files)).toContain(verdict);
  });

  it('shows the findings across cycles that concern it', async () => {
    expect(await textOf(series(), { cycle: ['4'] })).toMatch(/^Cycle 4 .*False-positive preflight.*Repeated work/s);
  });
});

describe('the text of a batch', () => {
  it('puts the verdict first, and quotes no evidence twice', async () => {
    const files = Object.fromEntries(times(6, (n) => [[`${n + 1}.jsonl`, n < 2 ? worked(n + 1) : falseStart(n + 1)]]));
    expect(await textOf(files)).toMatchInlineSnapshot(`
      "6 cycles · TIDE-7 · builder · 2026-06-01 00:30 to 03:00 UTC · $1.60

      ✖ Faults in 4 of 6 cycles, $0.80 wasted
        First divergent cycle: 3 (TIDE-7, 2026-06-01 01:30, false-positive-start)

      ✖ Repeated work: one trigger keeps starting sessions
        Cycles 3 to 6 repeat one false start on TIDE-7, 4 times. It began at 3 and has
        cost $0.80.
        First check: last_addressed and the task's metadata after the first of these
        cycles, and whether the script reads them.
        repeated-work · $0.80 wasted · cycles 3, 4, 5, 6
          3 line 2  CI FAILING · PR tides#5 (github) state=OPEN [ci_fail:e2e] ·
                    last_addressed: 2026-05-31T08:00:00Z
          3 line 5  Same failure as before. NO_WORK_FOUND
          6 line 2  the same as 3 line 2
          6 line 5  Same failure as before. NO_WORK_FOUND

      ✖ False-positive preflight: this session should not have started
        In 3: The CI failure on tides#5 was addressed at 2026-05-31 08:00, nobody has
        commented since, and the session changed nothing.
        First check: the provider's response against the start signal of the
        gh-pr-status script.
        false-positive-start/handled-ci-failure · $0.80 wasted · cycles 3, 4, 5, 6
          quoted above: 3 line 2, 3 line 5

        task    cycles   started (UTC)      cost  outcome
        TIDE-7  1, 2     2026-06-01 00:30  $0.80  ✔ worked
                3–6 (4)  2026-06-01 01:30  $0.80  ✖ false-positive-start,
                                                    repeated-work

        cycles: 4 have errors, 2 worked
        6 tool calls · $1.60 spent · $0.80 of it wasted
        tokens: 600 in, 120 out, 0 cache read, 0 cache write
        Look closer with --cycle 3
      "
    `);
  });

  it('counts a finding across cycles against each of them', async () => {
    const twice = times(2, (n) =>
      run(n, n, { task: 'TIDE-7', records: [shell('git commit -am x && git push origin x')] }),
    );
    const text = await textOf(twice);
    expect(text).toContain('✖ Faults in 2 of 2 cycles');
    expect(text).toContain('✖ double-delivery');
  });

  it('keeps a task together, and cycles without one in their place in time', async () => {
    const files = [...skipped(1), ...worked(2, 'TIDE-1'), ...worked(3, 'TIDE-2'), ...looped(4, 'TIDE-1')];
    const later = skipped(5).map((record) => (record.type === 'preflight' ? { ...record, status: 'error' } : record));
    expect(rowsOf(await textOf([...files, ...later])).map((row) => row.find((cell) => /^\d$/.test(cell)))).toEqual([
      ...'12435',
    ]);
  });

  it('groups sessions without a task by their folder', async () => {
    const session = (id, n) => claudeSession(id, n * 3600, { entrypoint: 'cli', prompt: `Question ${n}` });
    const text = await textOf({
      'shop/a.jsonl': session('a', 0),
      'tides/b.jsonl': session('b', 1),
      'shop/c.jsonl': session('c', 2),
    });
    expect(rowsOf(text).map((row) => [row[0], row[1], row.at(-1)])).toEqual([
      ['in shop', '2 cycles', '◇ read-only'],
      ['in tides', 'b', '◇ read-only'],
    ]);
  });

  it('tells apart ids that begin alike', async () => {
    const ids = rowsOf(await textOf(fixtures('paperclip/runs.json'))).flatMap((row) => (row.length > 2 ? row[1] : []));
    expect(ids.length).toBeGreaterThan(2);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it('names the file of a line where a file holds several cycles', async () => {
    expect(await textOf(series())).toMatch(/events\.jsonl:12 +CI FAILING/);
  });

  it('fits two thousand cycles on a screen, with every kind of fault', async () => {
    const text = await textOf(manyCycles(2000));
    expect(text.split('\n').length).toBeLessThan(60);
    expect(text).toMatch(/Faults over time {2}[▁-▃]+.?█+.?[▁-▃]+\n/);
    expect(text).toMatch(/repeated-work · \$[\d.]+ wasted · found 2\d times/);
    expect(text).toMatch(/ 41 .*✖ tool-loop/);
    const listed = [...text.matchAll(/–\d+ \((\d+)\)/g)].reduce((sum, [, cycles]) => sum + Number(cycles), 1);
    expect(text).toContain(`${number(2000 - listed)} more cycles, `);
  });
});

describe('the layout', () => {
  const inputs = {
    'one cycle': looped(1),
    'a series': series(),
    'many cycles': manyCycles(300),
    'long names': fixtures('paperclip/runs.json', 'paperclip/wake-requests.jsonl'),
    'joined records': fixtures('runner/bot.log', 'runner/cycle-runs.json'),
  };

  it.each(Object.keys(inputs))('of %s fits any width, and colour changes nothing else', async (name) => {
    const report = await reportOn(inputs[name]);
    for (const width of [40, 60, 80, 140]) {
      const plain = await render(report, 'text', { width });
      const coloured = await render(report, 'text', { width, colour: true });
      expect(plain.split('\n').filter((line) => line.length > width)).toEqual([]);
      expect(coloured).not.toBe(plain);
      expect(stripVTControlCharacters(coloured).replace(/ +$/gm, '')).toBe(plain);
    }
  });

  it('wraps without losing a character', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'bc', ' ', 'é'), maxLength: 200 });
    const property = fc.property(text, fc.integer({ min: 4, max: 60 }), (words, width) => {
      const lines = wrap(words, width);
      expect(lines.every((line) => line.length <= width)).toBe(true);
      expect(lines.join('').replaceAll(' ', '')).toBe(words.replaceAll(' ', ''));
    });
    fc.assert(property, { seed: 1 });
  });
});
