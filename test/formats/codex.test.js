import { describe, expect, it } from 'vitest';
import { readOutput } from '../../src/formats/codex/output.ts';
import { commandOf, useOf } from '../../src/formats/codex/tools.ts';
import { at, fixtures, read } from '../producers.js';

const record = (type, payload) => ({ timestamp: at(0), type, payload });
const meta = (id, more) => record('session_meta', { id, ...more });
const event = (type, more) => record('event_msg', { type, ...more });
const user = (text) => record('response_item', { type: 'message', role: 'user', content: [{ text }] });
const total = (input, last = input) =>
  event('token_count', {
    info: { total_token_usage: { input_tokens: input }, last_token_usage: { input_tokens: last } },
  });

describe('a Codex rollout', () => {
  it('is one cycle with its own prompt, and cached tokens apart', async () => {
    const { cycles, findings, unknown } = await read(fixtures('codex/rollout.jsonl'));
    expect(cycles).toMatchObject([
      {
        format: 'codex',
        repository: 'tides',
        headless: true,
        toolCalls: 4,
        prompt: { line: 5 },
        firstRequest: { tokens: 9000 },
        usage: { input: 5000, cacheRead: 23_000, output: 200 },
        ending: { reason: 'completed' },
      },
    ]);
    expect([findings, unknown]).toEqual([[], {}]);
  });

  it('gives the exit of a slow command to the command, and not to the poll', async () => {
    const { of } = await read(fixtures('codex/rollout.jsonl'));
    const text = '> vitest run\nTests  1 failed | 4 passed (5)\n';
    expect(of('result').filter(({ flagged }) => flagged)).toMatchObject([
      { callId: 'call_1', line: 13, exitCode: 1, text },
    ]);
  });

  it('leaves no call open when a server outlives the turn', async () => {
    const { of } = await read([
      record('response_item', {
        type: 'function_call',
        name: 'exec_command',
        call_id: 'c',
        arguments: '{"cmd":"npm start"}',
      }),
      record('response_item', {
        type: 'function_call_output',
        call_id: 'c',
        output: 'Chunk ID: 1\nProcess running with session ID 4\nOutput:\nup',
      }),
      event('task_complete'),
    ]);
    expect(of('result')).toMatchObject([{ callId: 'c', text: 'up', flagged: false }]);
  });

  it('reads the legacy shape', async () => {
    const { cycles, of, unknown } = await read(fixtures('codex/legacy.jsonl'));
    expect(cycles).toMatchObject([{ format: 'codex', finalMessage: { text: 'Port 8080.' } }]);
    expect(of('call')).toMatchObject([{ use: { type: 'shell', command: 'cat settings.toml' } }]);
    expect(unknown).toEqual({});
  });

  it.each([
    ['two sessions in a file', [meta('a'), total(100), meta('b'), total(100)], 200],
    ['a total that starts again', [meta('a'), total(100), total(30)], 130],
    ['a total that dips', [meta('a'), total(100), total(200, 100), total(199, 5)], 205],
    ['a fork that inherits a total', [meta('b', { forked_from_id: 'a' }), total(9010, 10), total(9030, 20)], 30],
    ['a session that goes on from its own total', [meta('a'), total(9010, 10)], 9010],
    ['a header that is repeated', [meta('a'), total(100), meta('a'), total(150, 50)], 150],
    ['a fork that replays its parent', [meta('a'), total(100), meta('b'), meta('a'), total(100), total(150, 50)], 150],
  ])('counts the tokens of %s once', async (_, records, input) => {
    expect((await read(records)).cycles[0].usage.input).toBe(input);
  });

  it('does not take a total that was carried over for a first request', async () => {
    expect((await read([meta('a'), total(900_000, 1000)])).cycles[0].firstRequest).toBeNull();
  });

  it.each([
    ['api-error', [event('error', { message: 'usage limit' }), event('task_complete')]],
    ['api-error', [event('task_complete', { error: { message: 'usage limit' } })]],
    ['completed', [event('stream_error', { message: 'Reconnecting... 1/5' }), event('task_complete')]],
    [
      'interrupted',
      [event('turn_aborted', { reason: 'interrupted' }), user('<turn_aborted>\nStopped\n</turn_aborted>')],
    ],
  ])('ends as %s', async (reason, records) => {
    expect((await read([meta('a'), user('Go'), ...records])).cycles[0].ending.reason).toBe(reason);
  });

  it("tells a Stop hook's feedback from a prompt", async () => {
    const { of } = await read([meta('a'), user('<hook_prompt hook_run_id="stop:0:hooks.json">Not yet</hook_prompt>')]);
    expect(of('stop-blocked')).toMatchObject([{ text: 'Not yet' }]);
  });

  it("knows a sub-agent's file", async () => {
    const { cycles } = await read([
      meta('child', { source: { subagent: { thread_spawn: { parent_thread_id: 'a' } } } }),
      user('Go'),
    ]);
    expect(cycles).toMatchObject([{ sessionId: 'a', subAgentId: 'child' }]);
  });
});

describe('codex exec --json', () => {
  it('gives calls, failures and totals', async () => {
    const { cycles } = await read(fixtures('codex/exec.jsonl'));
    expect(cycles).toMatchObject([
      {
        format: 'codex-exec',
        toolCalls: 2,
        usage: { input: 2000, costUsd: null },
        boundaries: { externalFailure: { line: 5 } },
      },
    ]);
  });

  it('keeps the calls and tokens of runs that were appended to one file', async () => {
    const [text] = Object.values(fixtures('codex/exec.jsonl'));
    const { cycles } = await read({ 'runs.jsonl': text + text.replace('000000000003', '000000000004') });
    expect(cycles).toMatchObject([{ toolCalls: 4, usage: { input: 4000 } }]);
  });

  it('counts the error of a failed turn once', async () => {
    const error = { message: 'unexpected status 401' };
    const { cycles, of } = await read([
      { type: 'turn.started' },
      { type: 'error', ...error },
      { type: 'turn.failed', error },
    ]);
    expect(cycles[0].ending.reason).toBe('api-error');
    expect(of('api-error')).toHaveLength(1);
  });
});

describe("Codex's tools", () => {
  it.each([
    [`/bin/zsh -lc 'echo '"'"'a b'"'"''`, "echo 'a b'"],
    ['/bin/bash -lc "echo \\"\\$HOME\\" \\n"', 'echo "$HOME" \\n'],
    [['bash', '-lc', 'echo "a"'], 'echo "a"'],
    ["git log 'main'", "git log 'main'"],
  ])('unwraps %j', (command, script) => {
    expect(commandOf(command)).toBe(script);
  });

  it.each([
    ['exec', { input: 'await tools.exec_command({cmd:"npm test"})' }, { type: 'shell', command: 'npm test' }],
    [
      'shell',
      { command: ['apply_patch', '*** Begin Patch\n*** Add File: a.js\n+1'] },
      { type: 'edit', paths: ['a.js'] },
    ],
  ])('sees what %s does', (name, input, use) => {
    expect(useOf(name, input)).toEqual(use);
  });

  it.each([
    ['Exit code: 2\nWall time: 1 seconds\nOutput:\nboom', { flagged: true, exitCode: 2, text: 'boom' }],
    ['Chunk ID: 1\nProcess exited with code 0\nOutput:\nProcess exited with code 1', { flagged: false }],
    ['apply_patch verification failed: no such line', { flagged: true }],
    [[{ text: 'Script failed\nOutput:\n' }, { text: 'Script error:\nno' }], { flagged: true, text: 'no' }],
    ['exec command rejected by user', { flagged: false, declined: true }],
    ['Plan updated', { flagged: false }],
  ])('reads the output %j', (output, result) => {
    expect(readOutput(output)).toMatchObject(result);
  });
});
