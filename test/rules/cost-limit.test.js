import { describe, expect, it } from 'vitest';
import { claudeSession, findingsOf, run, times } from '../producers.js';

const find = findingsOf('cost-limit');
const costing = (costUsd, more) => ({ records: [{ type: 'usage', costUsd }], ...more });
const dear = (id, more) => claudeSession(id, 0, { tokens: 14_000_000, ...more });

describe('cost-limit', () => {
  it('finds a dear session', async () => {
    const message = 'This unattended session cost $5.01, and the limit is $5.00.';
    expect(await find(run(1, 0, costing(5.01)))).toMatchObject([{ cause: 'session', message }]);
  });

  it('gives one finding for hours of overspending, from the cycle that crossed the limit', async () => {
    const found = await find(times(12, (n) => run(n, n * 900, costing(4))));
    expect(found).toMatchObject([{ cause: 'agent-hour', divergesAt: { id: '2' } }]);
    expect(found[0].message).toMatch(/by builder cost \$16\.00 in one hour.*12 sessions .* \$48\.00/);
  });

  it('adds all agents up over a day', async () => {
    expect(await find(times(26, (n) => run(n, n * 1800, costing(4, { instance: `agent-${n}` }))))).toMatchObject([
      { cause: 'day' },
    ]);
  });

  it("counts a person's session only with --unattended", async () => {
    const session = dear('a', { entrypoint: 'cli', turns: ['More'] });
    expect(await find(session)).toEqual([]);
    expect(await find(session, { unattended: true })).toMatchObject([{ cause: 'session' }]);
  });

  it('takes its limits from the configuration', async () => {
    expect(await find(run(1, 0, costing(2)), { rules: { 'cost-limit': { sessionUsd: 1 } } })).toHaveLength(1);
  });

  it.each([
    ['exactly the limits', times(2, (n) => run(n, n * 900, costing(5)))],
    ['two agents', times(4, (n) => run(n, n * 600, costing(4, { instance: `agent-${n % 2}` })))],
    ['long sessions', times(3, (n) => run(n, n * 600, costing(4, { seconds: 4 * 3600 })))],
    ['a week of steady work', times(168, (n) => run(n, n * 3600, costing(4)))],
    ['resumed copies', { a: dear('a'), b: dear('b', { requestsOf: 'a' }), c: dear('c', { requestsOf: 'a' }) }],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
