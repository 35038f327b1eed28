import { describe, expect, it } from 'vitest';
import { findingsOf, run, shell, times } from '../producers.js';
import { mixed, sessions } from '../selections.js';

const find = findingsOf('category-monotony');
/** Twenty mixed sessions, then twenty of which `dominant` are infrastructure and the others take turns at `rest`. */
const drift = (dominant, rest, more = () => ({})) =>
  sessions(40, (n) => ({
    category: n < 20 ? mixed(n) : n < 20 + dominant ? 'infrastructure' : rest[n % rest.length],
    ...more(n),
  }));

describe('category-monotony', () => {
  it('finds a category with 60% while one that was in use has none, and cites both', async () => {
    const found = await find(drift(12, ['code', 'research']));
    expect(found).toMatchObject([
      {
        severity: 'warning',
        message:
          '"infrastructure" has 12 of the last 20 sessions of builder (60%), while "content", in use before, has none.',
      },
    ]);
    expect(found[0].cycles).toHaveLength(12);
    expect(found[0].evidence.map(({ category }) => category)).toEqual(['content', 'infrastructure', 'infrastructure']);
  });

  it('still finds it when it has lasted long', async () => {
    const found = await find(sessions(300, (n) => ({ category: n < 20 ? mixed(n) : 'code' })));
    expect(found).toMatchObject([{ message: expect.stringContaining('"content", "research" and "infrastructure"') }]);
  });

  it('takes its thresholds from the configuration', async () => {
    expect(
      await find(drift(9, ['code', 'research']), { rules: { 'category-monotony': { dominantShare: 0.45 } } }),
    ).toHaveLength(1);
  });

  it.each([
    ['55%', drift(11, ['code', 'research'])],
    ['every category at 5%', drift(17, ['code', 'research', 'content'])],
    ['an agent that only ever does one thing', sessions(60, () => ({ category: 'code' }))],
    ['a category that came up once in sixty', sessions(80, (n) => ({ category: n === 5 ? 'news' : 'code' }))],
    ['too few sessions', sessions(19, (n) => ({ category: n < 4 ? mixed(n) : 'code' }))],
    ['a monotony that has ended', sessions(60, (n) => ({ category: n >= 20 && n < 40 ? 'code' : mixed(n) }))],
    ['two agents', drift(20, [], (n) => ({ instance: n < 20 ? 'writer' : 'builder' }))],
    ['mostly missing categories', sessions(400, (n) => (n % 10 ? {} : { category: n < 100 ? 'news' : 'code' }))],
    ['no-ops that have stopped', sessions(40, (n) => ({ category: n < 10 ? 'noop-hard' : 'code' }))],
    [
      'derived categories',
      times(40, (n) => run(n, n * 3600, { records: [shell(n < 20 ? 'npm test' : 'git commit -m x')] })),
    ],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
