import { expect, test } from 'vitest';
import { renderRules, rules } from '../../src/index.ts';
import { RULES } from '../../src/rules/index.ts';

test('the list names every rule, within the width', async () => {
  const text = await renderRules(rules(), 'text', { width: 80 });
  for (const { id } of RULES) expect(text).toContain(` ${id} `);
  expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('a rule shows its thresholds as configured, beside the defaults', async () => {
  const text = await renderRules(rules({ id: 'tool-loop', config: { rules: { 'tool-loop': { failing: 7 } } } }));
  expect(text).toContain('failing = 7 (default 3), passing = 4');
  expect(text).toMatch(/Raised when .*First check .*Wrong when /s);
});

test('a rule can be named as a report names it', () => {
  expect(rules({ id: 'false-positive-start/bot-feedback' }).rules).toMatchObject([
    { causes: expect.arrayContaining(['bot-feedback']) },
  ]);
});

test.each([
  ['tool-lop', /did you mean .*tool-loop/],
  ['zzz', /"cycle-inspect rules" lists them/],
])('%s is no rule', (id, hint) => expect(() => rules({ id })).toThrow(hint));
