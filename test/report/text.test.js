import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '../../src/report/render.ts';
import { wrap } from '../../src/report/text/layout.ts';
import { claudeSession, fixtures, run, shell, times } from '../producers.js';
import { falseStart, looped, manyCycles, reportOn, series, skipped, worked } from './support.js';

const textOf = async (files, options) => render(await reportOn(files, { brief: true, ...options }), 'text', { width: 80 });
const rowsOf = (text) => /^ {2}task .*\n((?:.+\n)+)/m.exec(text)[1].trimEnd().split('\n').map((row) => row.trim().split(/ {2,}/));

describe('the text of one cycle', () => {
  it('gives the verdict, the evidence and the boundaries', async () => {
    expect(await textOf(falseStart(1))).toMatchInlineSnapshot();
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
    expect(await textOf(files)).toMatchInlineSnapshot();
  });

  it('counts a finding across cycles against each of them', async () => {
    const twice = times(2, (n) => run(n, n, { task: 'TIDE-7', records: [shell('git commit -am x && git push origin x')] }));
    const text = await textOf(twice);
    expect(text).toContain('✖ Faults in 2 of 2 cycles');
    expect(text).toContain('✖ double-delivery');
  });

  it('keeps a task together, and cycles without one in their place in time', async () => {
    const files = [...skipped(1), ...worked(2, 'TIDE-1'), ...worked(3, 'TIDE-2'), ...looped(4, 'TIDE-1')];
    const later = skipped(5).map((record) => (record.type === 'preflight' ? { ...record, status: 'error' } : record));
    expect(rowsOf(await textOf([...files, ...later])).map((row) => row.find((cell) => /^\d$/.test(cell)))).toEqual([...'12435']);
  });

  it('groups sessions without a task by their folder', async () => {
    const session = (id, n) => claudeSession(id, n * 3600, { entrypoint: 'cli', prompt: `Question ${n}` });
    const text = await textOf({ 'shop/a.jsonl': session('a', 0), 'tides/b.jsonl': session('b', 1), 'shop/c.jsonl': session('c', 2) });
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
    expect(text).toMatch(/1,9\d\d more cycles, \d+ with faults/);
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
