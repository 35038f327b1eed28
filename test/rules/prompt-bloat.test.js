import { describe, expect, it } from 'vitest';
import { claudeSession, findingsOf, run } from '../producers.js';

const find = findingsOf('prompt-bloat');
const sized = (sizes, identityOf = () => ({})) =>
  sizes.flatMap((input, n) => run(n, n * 600, { records: [{ type: 'usage', input }], ...identityOf(n) }));
const GROWING = [20_000, 21_000, 19_000, 20_000, 44_000, 52_000];
const large = claudeSession('s', 0, { tokens: 80_001, turns: ['More'] });

describe('prompt-bloat', () => {
  it('counts cached tokens in the first request', async () => {
    expect(await find(large)).toMatchObject([{ cause: 'size', message: expect.stringContaining('80,001 tokens') }]);
  });

  it('gives one finding for the cycles at twice the median', async () => {
    const message = '2 sessions of builder began with up to 52,000 tokens, against a median of 20,000.';
    expect(await find(sized(GROWING))).toMatchObject([{ cause: 'growth', cycles: ['4', '5'], message }]);
  });

  it('does not report one session twice', async () => {
    expect(await find(sized([...GROWING.slice(0, 4), 90_000]))).toMatchObject([{ cause: 'size' }]);
  });

  it.each([
    ['exactly the limit', claudeSession('s', 0, { tokens: 80_000 })],
    ['a file that starts in the middle', large.slice(1)],
    ['a new version', sized(GROWING, (n) => ({ version: n < 4 ? '1.0' : '2.0' }))],
    ['another agent', sized(GROWING, (n) => ({ instance: n < 4 ? 'small' : 'large' }))],
    ['too few cycles', sized(GROWING.slice(2))],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
