import { describe, expect, it } from 'vitest';
import { call, cycleOf, read, readFile, session, testsPass, together } from '../support.js';

const usage = () => ({
  input_tokens: 1000,
  output_tokens: 100,
  cache_read_input_tokens: 10_000,
  cache_creation_input_tokens: 2000,
});
/** One such request at $3, $15, $0.30 and $3.75 a million. */
const COST = 0.015;
const answer = (options) => session('Go.', ['Done.'], { usage, ...options });

describe('usage', () => {
  it('counts a message once, however many lines it has', async () => {
    const cycle = await cycleOf(
      session('Go.', [{ text: 'Looking.', ...together(readFile(), testsPass) }, 'Done.'], { usage }),
    );
    expect(cycle.toolCalls).toBe(2);
    expect(cycle.usage).toEqual({
      input: 2000,
      output: 200,
      cacheRead: 20_000,
      cacheWrite: 4000,
      costUsd: expect.closeTo(2 * COST, 6),
      lowerBound: false,
    });
  });

  it("keeps a message's last count, and marks a placeholder", async () => {
    const [prompt, last] = answer();
    const first = { ...last, message: { ...last.message, stop_reason: null, usage: { ...usage(), output_tokens: 1 } } };
    expect((await cycleOf([prompt, first, last])).usage).toMatchObject({ output: 100, lowerBound: false });
    expect((await cycleOf([prompt, first])).usage).toMatchObject({ output: 1, lowerBound: true });
  });

  it('counts nothing twice when lines are repeated', async () => {
    const records = session('Go.', [readFile(), 'Done.'], { usage });
    expect(await cycleOf([...records, ...records])).toMatchObject({ toolCalls: 1, usage: { input: 2000 } });
  });

  it.each([
    'claude-sonnet-4-5-20250929',
    'claude-sonnet-4-5@20250929',
    'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
    'anthropic/claude-sonnet-4.5',
  ])('prices %s', async (model) => {
    expect((await cycleOf(answer({ model }))).usage.costUsd).toBeCloseTo(COST, 6);
  });

  it('bills the one-hour cache at twice the input price', async () => {
    const long = () => ({ cache_creation_input_tokens: 1000, cache_creation: { ephemeral_1h_input_tokens: 1000 } });
    expect((await cycleOf(answer({ usage: long }))).usage.costUsd).toBeCloseTo(0.006, 6);
  });

  it.each([
    ['claude-opus-4-6', 'standard', 5],
    ['claude-opus-4-6[1m]', 'fast', 30],
    ['claude-sonnet-4-6', 'fast', null],
  ])('prices %s at %s speed', async (model, speed, costUsd) => {
    expect((await cycleOf(answer({ model, usage: () => ({ input_tokens: 1e6, speed }) }))).usage.costUsd).toBe(costUsd);
  });

  it("shows an advisor's tokens apart", async () => {
    const iterations = [
      { type: 'message', input_tokens: 10 },
      { type: 'advisor_message', model: 'claude-opus-4-6', input_tokens: 1e6 },
    ];
    expect(await cycleOf(answer({ usage: () => ({ input_tokens: 10, iterations }) }))).toMatchObject({
      usage: { input: 10 },
      subAgents: [{ id: 'advisor', usage: { costUsd: 5 } }],
    });
  });

  it('has no cost for an unknown model until the configuration prices it', async () => {
    const prices = { 'house-1': { input: 1, output: 0, cacheRead: 0, cacheWrite: 0 } };
    expect((await cycleOf(answer({ model: 'house-1' }))).usage.costUsd).toBeNull();
    expect((await cycleOf(answer({ model: 'house-1' }), { prices })).usage.costUsd).toBeCloseTo(0.001, 6);
  });
});

describe('sub-agents', () => {
  const parent = session('Go.', [call('Task', { description: 'Look' }, 'Found it.'), 'Done.'], { usage });
  const child = session('Look.', [readFile(), 'Found it.'], { usage, requestsOf: 'child', start: 3, pace: 0.1 }).map(
    (record) => ({ ...record, uuid: `child-${record.uuid}`, isSidechain: true, agentId: 'a1' }),
  );
  const copies = child.map((message) => ({
    type: 'progress',
    sessionId: 'session-1',
    data: { type: 'agent_progress', agentId: 'a1', message },
  }));
  const within = (records) => [...parent.slice(0, 2), ...records, ...parent.slice(2)];

  it.each([
    ['in a file of their own', { 'main.jsonl': parent, 'subagents/agent-a1.jsonl': child }],
    ['copied into the parent', { 'main.jsonl': within(copies) }],
    ['in both places', { 'main.jsonl': within(copies), 'subagents/agent-a1.jsonl': child }],
  ])('are shown once, apart from their parent, when %s', async (_, files) => {
    const subAgents = [{ id: 'a1', toolCalls: 1, usage: { input: 2000 } }];
    expect((await read(files)).cycles).toMatchObject([{ toolCalls: 1, usage: { input: 2000 }, subAgents }]);
  });

  it("count with the parent when they are its file's own records, but do not end its turn", async () => {
    expect(await cycleOf(within(child))).toMatchObject({ toolCalls: 2, usage: { input: 4000 } });
    expect((await cycleOf([...parent.slice(0, 2), ...child])).ending.reason).toBe('cut-off');
  });
});
