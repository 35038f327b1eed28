import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  apiError,
  bash,
  call,
  change,
  claim,
  cycle,
  cycleOf,
  jsonl,
  newTicket,
  openPr,
  push,
  read,
  readFile,
  session,
  streamJson,
  system,
  testsFail,
  times,
  user,
} from '../support.js';

const plain = session('Fix it.', [readFile(), testsFail, 'It fails.']);
const totals = { num_turns: 3, duration_ms: 9000, total_cost_usd: 0.5, usage: { input_tokens: 9, output_tokens: 700 } };

describe('a session file', () => {
  it('gives who ran it, and each call with its result', async () => {
    const { cycles, of } = await read(plain);
    expect(cycles).toMatchObject([
      { format: 'claude-code', sessionId: 'session-1', version: '2.1.97', headless: true },
    ]);
    expect(of('call')).toMatchObject([
      { line: 2, use: { type: 'read' } },
      { line: 4, use: { type: 'shell', command: 'npm test' } },
    ]);
    expect(of('result')).toMatchObject([{ flagged: false }, { line: 5, flagged: true, exitCode: 1 }]);
  });

  it('finds the payload in the queue, before the prompt', async () => {
    const queued = { type: 'queue-operation', operation: 'enqueue', sessionId: 'session-1', content: newTicket() };
    const { boundaries } = await cycleOf([
      { type: 'permission-mode', sessionId: 'session-1' },
      queued,
      ...cycle(newTicket(), []),
    ]);
    expect(boundaries.preflight.line).toBe(2);
  });

  it('reads a prompt that comes as blocks, and no payload from a later one', async () => {
    expect((await cycleOf(session([{ type: 'text', text: newTicket() }], ['Done.']))).task).toBe('LIB-42');
    expect((await cycleOf(session('Hello.', ['Hello.', user(newTicket()), 'A payload.']))).scripts).toEqual([]);
  });

  it.each([
    ['a notification', user('<task-notification>done</task-notification>'), true],
    ["a skill's body", user('Base directory for this skill', { isMeta: true }), true],
    [
      "a person's words after an editor's",
      user([
        { type: 'text', text: '<ide_opened_file>a</ide_opened_file>' },
        { type: 'text', text: 'Why?' },
      ]),
      false,
    ],
  ])('tells who wrote %s', async (_, step, byHarness) => {
    expect((await read(session('Go.', [step]))).of('prompt')[1].byHarness).toBe(byHarness);
  });

  it('takes a made-up message for an API error only when it is marked as one', async () => {
    const { record } = apiError('No response requested.');
    const { of } = await read(
      session('Go.', [{ record: { ...record, isApiErrorMessage: false } }, apiError('Invalid API key')]),
    );
    expect(of('api-error')).toMatchObject([{ line: 3, text: 'Invalid API key' }]);
  });

  it('counts unknown records, names a damaged line and keeps true line numbers', async () => {
    const text = `${jsonl(plain.slice(0, 3))}{"type":"assistant","mess\n${jsonl([{ type: 'novelty' }, ...plain.slice(3)])}`;
    const { cycles, problems, unknown } = await read({ 'a.jsonl': text });
    expect(problems).toMatchObject([{ line: 4 }]);
    expect(unknown).toEqual({ novelty: 1 });
    expect(cycles[0].boundaries.failure.line).toBe(7);
  });
});

describe('stream-json', () => {
  it("prefers the result's totals to its own sums", async () => {
    const found = await cycleOf(streamJson(plain, totals));
    expect(found).toMatchObject({ format: 'claude-stream-json', toolCalls: 2, usage: { output: 700, costUsd: 0.5 } });
  });

  it('adds up the results of several runs, and a repeated one once', async () => {
    const first = streamJson(plain, totals);
    const second = streamJson(session('Again.', ['Done.'], { sessionId: 'session-2' }), totals);
    expect((await cycleOf([...first, first.at(-1), ...second])).usage).toMatchObject({ output: 1400, costUsd: 1 });
  });

  it.each([
    [{}, 'completed'],
    [{ is_error: true }, 'api-error'],
    [{ subtype: 'error_max_turns' }, 'turn-limit'],
    [{ subtype: 'error_during_execution' }, 'error'],
    [null, 'cut-off'],
  ])('ends on %j as %s', async (result, reason) => {
    expect((await cycleOf(streamJson(plain.slice(0, -1), result))).ending.reason).toBe(reason);
  });

  it('reads the list that an execution file holds, at its own lines', async () => {
    const text = JSON.stringify(streamJson(plain, totals), null, 2);
    const { toolCalls, boundaries } = await cycleOf({ 'claude-execution-output.json': text });
    expect(toolCalls).toBe(2);
    expect(text.split('\n').slice(boundaries.failure.line - 1, boundaries.failure.line + 1)).toEqual([
      '  {',
      '    "type": "user",',
    ]);
  });

  it('reads a result that stands alone', async () => {
    const result = streamJson(plain, { ...totals, result: 'All done.' }).at(-1);
    expect(await cycleOf({ 'out.json': JSON.stringify(result) })).toMatchObject({
      finalMessage: { text: 'All done.' },
      usage: { costUsd: 0.5 },
    });
  });
});

describe('any input', () => {
  const whole = cycle(newTicket(), [claim, change, system('api_error', { error: {} }), push, openPr]);
  const pathsIn = (value, path = []) =>
    Object.entries(value && typeof value === 'object' ? value : {}).flatMap(([key, child]) => [
      [...path, key],
      ...pathsIn(child, [...path, key]),
    ]);
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom({ toString: 1 }, [{ toString: 1 }], 'constructor', -1, 1e308),
  );

  it.each([
    ['a session', whole],
    ['a stream', streamJson(whole, { ...totals, errors: ['x'] })],
  ])('is read when fields of %s hold anything', async (_, records) => {
    const changes = fc.array(
      fc.tuple(fc.constantFrom(...pathsIn(records).filter((path) => path.length > 1 && path[0] > 0)), odd),
      { maxLength: 40, size: 'max' },
    );
    const survives = fc.asyncProperty(changes, async (each) => {
      const copy = JSON.parse(JSON.stringify(records));
      for (const [path, value] of each.sort(([a], [b]) => b.length - a.length))
        path.slice(0, -1).reduce((parent, key) => parent[key], copy)[path.at(-1)] = value;
      const [{ toolCalls, usage }] = (await read(copy)).cycles;
      expect(toolCalls).toBeLessThanOrEqual(9);
      expect(usage.output).toBeGreaterThanOrEqual(0);
    });
    await fc.assert(survives, { seed: 5, numRuns: 150 });
  });

  it('has every line used, counted or reported', async () => {
    const lines = fc.array(fc.constantFrom('call', 'unknown', 'damaged'), { maxLength: 20, size: 'max' });
    const accounted = fc.asyncProperty(lines, async (kinds) => {
      const calls = session(
        'Go.',
        times(kinds.length, () => call('Read', {}, null)),
      ).slice(1);
      const text = kinds.map(
        (kind, at) => ({ call: jsonl([calls[at]]), unknown: '{"type":"novelty"}\n', damaged: '{"type":"us\n' })[kind],
      );
      const { cycles, unknown, problems } = await read({ 'a.jsonl': jsonl(plain.slice(0, 1)) + text.join('') });
      const count = (kind) => kinds.filter((each) => each === kind).length;
      expect([cycles[0].toolCalls, unknown.novelty ?? 0, problems.length]).toEqual(
        ['call', 'unknown', 'damaged'].map(count),
      );
    });
    await fc.assert(accounted, { seed: 6, numRuns: 60 });
  });

  // A pattern that is worse than linear would take minutes over these.
  it.each(['a', ' ', '\n', '1', '"', '<<A\n', 'no ', 'a: ', 'FAIL\n', 'a/', 'x|', '## a\n\n'])(
    'is read when every text is %j over and over',
    async (unit) => {
      const text = unit.repeat(300_000 / unit.length);
      const steps = [
        bash(text, text),
        bash(`git push ${text}`, text, 1),
        bash('./a.sh | tail', text),
        call('mcp__a__b', { text }, text, true),
        call('Edit', { file_path: text }),
      ];
      const comments = `## GH PR Status (1)\n\n### FEEDBACK (1)\nA-1 [pr_open] a\n  pr_comments (1, newest first):\n    [2026-01-01T00:00] b:\n      ${text}`;
      const { cycles } = await read({
        'a.jsonl': cycle(`${newTicket()}\n\n${text}`, steps, text),
        'b.jsonl': cycle(`## Pre-flight Data\n\n${comments}`, readFile(), text, { sessionId: 'b' }),
      });
      expect(cycles.map(({ toolCalls }) => toolCalls)).toEqual([7, 3]);
    },
  );
});
