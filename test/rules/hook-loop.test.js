import { describe, expect, it } from 'vitest';
import { claudeSession, findingsOf, run, times } from '../producers.js';

const find = findingsOf('hook-loop');
const BLOCK = 'Stop hook feedback:\n[./gate.sh]: the changelog is missing';
const AGENTS = ['writer', 'critic'];
const pingPong = (count) =>
  times(count, (n) =>
    run(n, n * 600, {
      instance: AGENTS[n % 2],
      records: n ? [{ type: 'triggered', byInstance: AGENTS[(n + 1) % 2] }] : [],
    }),
  );
const chain = (count, pause, optionsOf) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`${n}.jsonl`, claudeSession(`s${n}`, n * (20 + pause), optionsOf(n))]),
  );
const inTurn = (n) => ({ prompt: n % 2 ? 'Grade the last session' : 'Learn from the last grade' });

describe('hook-loop', () => {
  it('finds three blocked stops', async () => {
    expect(await find(claudeSession('s', 0, { turns: [BLOCK, BLOCK, BLOCK] }))).toMatchObject([
      { cause: 'blocked-stops' },
    ]);
  });

  it('gives one finding for a circle of many sessions', async () => {
    const message = expect.stringContaining('writer and critic keep triggering each other: 200 sessions');
    expect(await find(pingPong(200))).toMatchObject([{ cause: 'circle', message, divergesAt: { id: '2' } }]);
  });

  it('infers a chain from prompts that take turns with no pause', async () => {
    const found = await find(chain(24, 3, inTurn));
    expect(found).toMatchObject([{ cause: 'chain', confidence: 'medium' }]);
    expect(found[0].cycles).toHaveLength(24);
  });

  it('gives one finding for each burst of sessions', async () => {
    const burst = (first) => times(25, (n) => run(first + n, first * 100 + n * 100));
    const found = await find([...burst(0), ...burst(1000)]);
    expect(found.map(({ cause, divergesAt }) => [cause, divergesAt.id])).toEqual([
      ['session-rate', '20'],
      ['session-rate', '1020'],
    ]);
  });

  it.each([
    ['a prompt between blocked stops', claudeSession('s', 0, { turns: [BLOCK, BLOCK, 'Go on', BLOCK] })],
    ['one answer and one reply', pingPong(4)],
    [
      'one cycle that starts many',
      times(6, (n) =>
        run(n, n * 600, { instance: n ? 'critic' : 'writer', records: [{ type: 'triggered', byCycle: 0 }] }),
      ),
    ],
    ['a schedule', chain(12, 280, inTurn)],
    ['a batch of different jobs', chain(12, 3, (n) => ({ prompt: `Translate page ${n}` }))],
    ['a person at the keyboard', chain(24, 3, () => ({ entrypoint: 'cli' }))],
    ['twenty sessions an hour', times(60, (n) => run(n, n * 180))],
    ['many agents', times(30, (n) => run(n, n * 100, { instance: AGENTS[n % 2] }))],
    [
      'imported session records',
      times(30, (n) => ({ session_id: `s${n}`, timestamp: '2026-06-01T09:00:00Z', harness: 'gptme', outcome: 'noop' })),
    ],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
