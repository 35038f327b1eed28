import { describe, expect, it } from 'vitest';
import { claudeSession, fixtures, jsonl, logChunk, paperclipRun, read } from '../producers.js';

const LOG = 'paperclip/00000000-0000-4000-8000-000000000102.ndjson';
const snakeCased = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), value]),
  );
const page = (content) => ({ runId: 'run-1', store: 'local_file', logRef: 'company/agent/run-1.ndjson', content });

describe("Paperclip's rows", () => {
  it('join by run, and never by the session that runs share', async () => {
    const files = fixtures('paperclip/runs.json', 'paperclip/run-events.json', 'paperclip/wake-requests.jsonl', LOG);
    const { cycles, problems } = await read(files);
    expect(cycles.map(({ id, sources }) => `${id.slice(-3)} ${sources.length}`)).toEqual([
      '101 2',
      '102 2',
      '103 2',
      '304 1',
      '305 1',
    ]);
    expect(problems).toEqual([]);
  });

  it('read the same from SQL as from the API, with JSON columns as text too', async () => {
    const usageJson = { inputTokens: 900, cachedInputTokens: 800, costUsd: 0.2, provider: 'openai' };
    const row = paperclipRun({ errorCode: 'timeout', usageJson });
    const { cycles } = await read([row]);
    expect(cycles).toMatchObject([{ instance: 'agent-1', usage: { input: 100, cacheRead: 800, costUsd: 0.2 } }]);
    expect((await read([snakeCased({ ...row, usageJson: JSON.stringify(usageJson) })])).cycles).toEqual(cycles);
  });

  it('count rows of other tables', async () => {
    expect((await read([paperclipRun(), { id: 1, name: 'x' }])).unknown).toEqual({ 'row of an unknown table': 1 });
  });
});

describe("Paperclip's run log", () => {
  it('joins chunks into ACP lines, and updates into one call', async () => {
    const { cycles, of } = await read(fixtures(LOG));
    expect(of('call')).toMatchObject([{ use: { type: 'shell', command: 'npm test' } }]);
    expect(of('result')).toMatchObject([{ text: 'Tests  5 passed (5)', flagged: false }]);
    expect(cycles).toMatchObject([{ finalMessage: { text: 'All five tests pass.' }, ending: { reason: 'completed' } }]);
  });

  it.each([
    ['codex exec', Object.values(fixtures('codex/exec.jsonl'))[0], { toolCalls: 2, usage: { output: 150 } }],
    ['Claude', jsonl(claudeSession('shared', 0)), { usage: { output: 10 } }],
  ])('reads %s inside, however it is cut', async (_, output, expected) => {
    const { cycles, problems } = await read({
      'run-1.ndjson': output.match(/.{1,37}/gs).map((part) => logChunk(part)),
    });
    expect(cycles).toMatchObject([{ id: 'run-1', ...expected }]);
    expect(cycles[0].sessionId).toBeUndefined();
    expect(problems).toEqual([]);
  });

  it('keeps standard error apart, and only its end', async () => {
    const noise = logChunk(`${'warning\n'.repeat(50)}fatal`, 'stderr');
    const { of } = await read([logChunk('{"type":"acpx.'), noise, logChunk('result"}\n')]);
    expect(of('end')).toHaveLength(1);
    expect(of('runner-error').map(({ text }) => text)).toEqual([...Array(19).fill('warning'), 'fatal']);
  });

  it("joins the API's pages, and says when one is missing", async () => {
    const [log] = Object.values(fixtures(LOG));
    const both = await read([page(log.slice(0, 300)), page(log.slice(300))]);
    expect([both.cycles[0].id, both.cycles[0].toolCalls, both.problems]).toEqual(['run-1', 1, []]);
    expect((await read([page(log.slice(0, 200))])).problems).toMatchObject([
      { message: expect.stringContaining('inside a line') },
    ]);
  });

  it('accounts for all that it cannot read', async () => {
    const cut = '{"type":"assistant","mess\n[paperclip truncated run log chunk: omitted 9 chars]\n';
    const { problems, unknown } = await read([logChunk(`hello\n{"other":1}\n${cut}`)]);
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('damaged'),
      expect.stringContaining('cut the middle'),
    ]);
    expect(unknown).toEqual({ 'plain output': 1, 'output of an unknown agent': 1 });
  });
});

describe("the Paperclip course's formats", () => {
  it('give a cycle for each agent of a tick, and for a skipped tick', async () => {
    const { cycles } = await read(fixtures('paperclip/course/server.log'));
    expect(cycles.map(({ instance, task, runner }) => [instance, task, runner.at(-1).status])).toEqual([
      ['Writer', 'doc-7', 'succeeded'],
      ['Tester', 'qa-2', 'failed'],
      ['harbour', undefined, 'skipped'],
    ]);
  });

  it('take a time from the start of a line', async () => {
    const { cycles } = await read({
      'a.log': 'Listening\n2026-10-01T08:00:00Z [HEARTBEAT] agent=Writer issue=a status=claimed\n',
    });
    expect(cycles).toMatchObject([{ startedAt: Date.UTC(2026, 9, 1, 8) }]);
  });

  it('read a bare error_detail array', async () => {
    const failure = (name) => ({ agent_id: name, agent_name: name, issue_id: 'a', error: '401', attempt: 1 });
    const { cycles } = await read({ 'detail.json': JSON.stringify([failure('Writer'), failure('Tester')]) });
    expect(cycles.map(({ instance }) => instance)).toEqual(['Writer', 'Tester']);
  });

  it('do not take a completed tick for the success of an agent that failed in it', async () => {
    const { findings } = await read([
      { id: 1, status: 'completed', error_detail: [{ agent_name: 'Writer', error: '401' }] },
    ]);
    expect(findings).toMatchObject([{ rule: 'adapter-failure', cause: 'auth' }]);
  });
});
