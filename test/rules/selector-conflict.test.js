import { describe, expect, it } from 'vitest';
import { findingsOf, run, times } from '../producers.js';
import { mixed, sessions } from '../selections.js';

const find = findingsOf('selector-conflict');
const overridden = { recommended: 'infrastructure', category: 'content' };
const followed = { recommended: 'code', category: 'code' };
const inTurn = (...selections) => sessions(selections.length, (n) => selections[n]);

describe('selector-conflict', () => {
  it('finds three overrides running, with the pivot rate and its unexplained part', async () => {
    const found = await find(inTurn(followed, { ...overridden, pivotReason: 'diversity' }, overridden, overridden));
    expect(found).toMatchObject([{ severity: 'warning', cycles: ['2', '3', '4'] }]);
    expect(found[0].message).toBe(
      'The selector recommended "infrastructure" and was overridden 3 times running. 3 of 4 sessions of builder pivoted (75%), 2 of them unexplained.',
    );
    expect(found[0].evidence.map(({ line, text }) => [line, text])).toEqual([
      [5, 'recommended infrastructure, did content: diversity'],
      [8, 'recommended infrastructure, did content: no reason given'],
      [11, 'recommended infrastructure, did content: no reason given'],
    ]);
  });

  it('looks past a session that recorded no category', async () => {
    const lost = { recommended: 'infrastructure', status: 'idle' };
    expect(await find(inTurn(overridden, lost, overridden, overridden))).toMatchObject([{ cycles: ['1', '3', '4'] }]);
  });

  it('joins a recommendation to the category that is recorded later', async () => {
    const records = [
      { type: 'selection', recommended: 'code' },
      { type: 'selection', category: 'news' },
    ];
    expect(await find(times(3, (n) => run(n, n * 3600, { records })))).toHaveLength(1);
  });

  it('gives one finding for a recommendation, and says when it is over', async () => {
    const found = await find(sessions(27, (n) => (n < 7 && n !== 3 ? overridden : followed)));
    expect(found).toMatchObject([
      { message: expect.stringMatching(/2 such streaks.*not recurred in the last 20 sessions/) },
    ]);
  });

  it('reads gptme session records', async () => {
    const rows = times(3, (n) => ({
      session_id: `a${n}`,
      outcome: 'productive',
      recommended_category: 'code',
      category: 'news',
    }));
    expect(await find(rows)).toMatchObject([{ cycles: ['a0', 'a1', 'a2'] }]);
  });

  it('takes its threshold from the configuration', async () => {
    expect(
      await find(inTurn(overridden, overridden), { rules: { 'selector-conflict': { overrides: 2 } } }),
    ).toHaveLength(1);
  });

  it.each([
    ['two overrides', inTurn(overridden, overridden, followed, overridden, overridden)],
    ['different recommendations', sessions(8, (n) => ({ recommended: mixed(n), category: 'news' }))],
    ['three agents', sessions(3, (n) => ({ ...overridden, instance: `agent-${n}` }))],
    ['no recommendation', sessions(8, () => ({ category: 'code' }))],
    ['a difference of case', sessions(8, () => ({ recommended: 'Code', category: 'code' }))],
    ['sessions that found nothing to do', sessions(8, () => ({ recommended: 'code', category: 'noop-soft' }))],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
