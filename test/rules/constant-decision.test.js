import { describe, expect, it } from 'vitest';
import { findingsOf } from '../producers.js';
import { sessions } from '../selections.js';

const find = findingsOf('constant-decision');
const scopes = (count, scopeOf = () => 'quick') => sessions(count, (n) => ({ choices: { scope: scopeOf(n) } }));

describe('constant-decision', () => {
  it('finds the decision that never varies, and leaves the one that does', async () => {
    const found = await find(sessions(20, (n) => ({ choices: { scope: 'quick', model: `model-${n % 2}` } })));
    expect(found).toMatchObject([
      { cause: 'never-varied', message: 'The decision "scope" was "quick" in all 20 sessions of builder.' },
    ]);
    expect(found[0].evidence.filter(Boolean).map(({ line }) => line)).toEqual([2, 32, 59]);
  });

  it('finds one that has stopped varying, and cites its last other value', async () => {
    const found = await find(scopes(45, (n) => (n === 4 ? 'extended' : 'quick')));
    expect(found).toMatchObject([{ cause: 'stopped-varying', message: expect.stringContaining('last 40 sessions') }]);
    expect(found[0].evidence[0].text).toBe('scope: extended');
  });

  it.each([
    ['nineteen sessions', scopes(19)],
    ['one other value', scopes(30, (n) => (n === 3 ? 'extended' : 'quick'))],
    ['a decision that varies again', scopes(60, (n) => (n === 58 ? 'extended' : 'quick'))],
    ['two agents', sessions(30, (n) => ({ instance: `agent-${n % 2}`, choices: { scope: 'quick' } }))],
    ['a constant category', sessions(30, () => ({ category: 'code', recommended: 'code' }))],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
