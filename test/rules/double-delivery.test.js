import { describe, expect, it } from 'vitest';
import { claudeSession, findingsOf, run, times } from '../producers.js';

const find = findingsOf('double-delivery');
const task = 'TIDE-7';
const two = (start, first, second) => [...run(1, 0, { task, ...first }), ...run(2, start, { task, ...second })];
const sessions = (first, second) => ({
  'a.jsonl': claudeSession('a', 0, first),
  'b.jsonl': claudeSession('b', 2, second),
});
const step = (name) => ({ records: [{ type: 'step', step: name }] });

describe('double-delivery', () => {
  it('finds two agents on one task, and counts the second as waste', async () => {
    const files = two(300, { seconds: 900 }, { instance: 'other', records: [{ type: 'usage', costUsd: 0.4 }] });
    expect(await find(files)).toMatchObject([{ severity: 'error', cycles: ['1', '2'], wastedUsd: 0.4 }]);
  });

  it('only warns of two that follow within a minute', async () => {
    expect(await find(two(40))).toMatchObject([{ severity: 'warning', cause: 'same-task' }]);
  });

  it('finds one prompt in two transcripts', async () => {
    expect(await find(sessions())).toMatchObject([{ cause: 'same-prompt', cycles: ['a', 'b'] }]);
  });

  it('gives one finding for three deliveries', async () => {
    expect(await find(times(3, (n) => run(n, n, { task })))).toMatchObject([{ cycles: ['0', '1', '2'] }]);
  });

  it.each([
    ['a later session', two(61)],
    ['another task', two(5, {}, { task: 'TIDE-8' })],
    ['a retry after a failure', two(30, { status: 'failed' })],
    ['a handoff', two(30, { records: [{ type: 'handoff', pushed: true }] })],
    ['two steps of one task', two(5, step('test'), step('document'))],
    ['a request that waited its turn', [{ cycle: 2, type: 'queued', timestamp: '2026-06-01T00:00:05Z' }, ...two(200)]],
    ['a resumed copy', sessions({}, { requestsOf: 'a' })],
    ['a slash command', sessions({ prompt: '/review' }, { prompt: '/review' })],
    ['another prompt', sessions({}, { prompt: 'Tidy the README' })],
    ['a loop', times(8, (n) => run(n, n * 25, { task }))],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
