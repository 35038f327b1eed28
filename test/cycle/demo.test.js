import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { inspect } from '../../src/pipeline/inspect.ts';

const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

it('finds in the demo cycles what the README says of them', async () => {
  const report = await inspect([fileURLToPath(new URL('../../fixtures/demo', import.meta.url))]);
  expect(Object.fromEntries(report.cycles.map((cycle) => [cycle.id, rulesOf(cycle)]))).toEqual({
    2041: [],
    2042: ['false-positive-start'],
    2043: ['false-positive-start'],
    2044: ['false-positive-start'],
    2045: ['bookkeeping-failed', 'unsupported-claim'],
  });
  expect(rulesOf(report)).toEqual(['repeated-work']);
  expect(report.firstDivergent).toBe('2042');
});
