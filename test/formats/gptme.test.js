import { describe, expect, it } from 'vitest';
import { readReply } from '../../src/formats/gptme/reply.ts';
import { readResult } from '../../src/formats/gptme/result.ts';
import { at, fixtures, read } from '../producers.js';

const fence = (tag, body) => `\`\`\`${tag}\n${body}\n\`\`\``;
const say = (role, content, more) => ({ role, content, timestamp: at(0), ...more });

describe('a gptme conversation', () => {
  it.each(['fix-date-test', 'xml-calls', 'named-calls'])('reads the same work from %s', async (name) => {
    const { cycles, of, findings } = await read(fixtures(`gptme/${name}/conversation.jsonl`));
    const test = { type: 'shell', command: 'pytest -q' };
    expect(of('call').map(({ use }) => use)).toEqual([
      test,
      { type: 'edit', paths: ['leap.py'] },
      test,
      { type: 'housekeeping' },
    ]);
    expect(of('result').map(({ callId }) => callId)).toEqual(of('call').map(({ id }) => id));
    expect(cycles).toMatchObject([
      {
        id: name,
        boundaries: { toolCall: { line: 3 }, failure: { line: 4 } },
        usage: { input: 2800, cacheRead: 36_000, costUsd: 0.08 },
        finalMessage: { text: 'All five tests pass.' },
        ending: { reason: 'completed' },
      },
    ]);
    expect(findings).toEqual([]);
  });

  it('reads --output-format json, and tokens where old logs put them', async () => {
    const { cycles } = await read([say('assistant', 'Hello', { type: 'message', metadata: { input_tokens: 7 } })]);
    expect(cycles).toMatchObject([{ format: 'gptme', headless: true, usage: { input: 7 } }]);
  });

  it('takes a bash block for a call only if a result follows', async () => {
    const reply = say('assistant', fence('bash', 'ls'));
    expect((await read([reply, say('system', 'Ran command: `ls`\n\nNo output\n')])).cycles[0].toolCalls).toBe(1);
    expect((await read([reply, say('user', 'Thanks')])).cycles[0].toolCalls).toBe(0);
  });

  it('pairs several calls with their results by order', async () => {
    const reply = say('assistant', `${fence('shell', 'true')}\n\n${fence('shell', 'false')}`);
    const { of } = await read([
      reply,
      say('system', 'Ran command: `true`'),
      say('system', 'Ran command: `false`\n\nReturn code: 1\n'),
    ]);
    expect(of('result').find(({ flagged }) => flagged).callId).toBe(of('call')[1].id);
  });

  it("tells the harness's words from a person's", async () => {
    const { of } = await read([
      say('user', '<system>No tool call detected.</system>'),
      say('user', 'Completion verification failed: exit code 1.'),
    ]);
    expect(of('prompt')).toMatchObject([{ byHarness: true }]);
    expect(of('stop-blocked')).toHaveLength(1);
  });

  it.each([
    ['in thoughts', `<think>\n${fence('shell', 'ls')}\n</think>`],
    ['named in a block', fence('text', '@shell(c1): {"command": "ls"}')],
    ['as XML in a block', fence('xml', '<tool-use>\n<shell>ls</shell>\n</tool-use>')],
    ['in a block that never closes', '```shell\nls'],
  ])('finds no call %s', (_, content) => {
    expect(readReply(content).calls).toEqual([]);
  });

  it('keeps a block that is nested in a saved file', () => {
    const content = `# Use\n${fence('shell', 'make')}\nDone`;
    expect(readReply(fence('save README.md', content)).calls).toEqual([
      { name: 'save', input: { args: 'README.md', content } },
    ]);
  });

  it('reads a Python dict with quotes and braces in its strings', () => {
    const { calls, prose } = readReply(`@shell(c1): {'command': 'echo "}" it\\'s', 'quiet': True}\nThen more.`);
    expect([calls[0].input, prose]).toEqual([{ command: `echo "}" it's`, quiet: true }, 'Then more.']);
  });

  it.each([
    ['Ran command: `grep error log`\n\n`Return code: 3`\n\n', { text: 'Return code: 3', flagged: false }],
    [
      `Ran command:\n${fence('bash', 'a\nb')}\n\n${fence('stderr', 'c\nd')}\n\nReturn code: 2\n`,
      { text: 'c\nd', exitCode: 2 },
    ],
    ['Command timed out (after 20s): `make`', { flagged: true }],
    ['Error during execution: Patch failed: no match', { flagged: true }],
    ['Executed code block.\n\nException during execution on line 1:\n  KeyError', { flagged: true }],
    ['Execution declined by user', { flagged: false, declined: true }],
  ])('judges the result %j', (content, result) => {
    expect(readResult(content)).toMatchObject(result);
  });
});

describe("gptme's session records", () => {
  it('give one cycle a row, with its selection and outcome', async () => {
    const { cycles, of } = await read(fixtures('gptme/session-records.jsonl'));
    expect(cycles.map(({ startedAt, endedAt }) => (endedAt - startedAt) / 1000)).toEqual([1500, 1500, 1500, 3]);
    expect(of('recorded').map(({ status }) => status)).toEqual(['succeeded', 'succeeded', 'idle', 'failed']);
    expect(of('selection')[1]).toMatchObject({
      recommended: 'code',
      category: 'content',
      pivotReason: 'avoid a third code session',
    });
  });

  it('join the conversation that they name', async () => {
    const { cycles } = await read(fixtures('gptme/session-records.jsonl', 'gptme/fix-date-test/conversation.jsonl'));
    expect(cycles.map(({ sources }) => sources.length)).toEqual([2, 1, 1, 1]);
  });
});
