import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { joinCycles } from '../src/join/join.ts';
import { readCycles } from '../src/pipeline/read-cycles.ts';
import { sourceOf } from './input/helpers.js';

const fixture = (name) => readFileSync(new URL(`../fixtures/runner/${name}`, import.meta.url), 'utf8');
const [LOG, ROWS, COSTS] = ['bot.log', 'cycle-runs.json', 'costs.jsonl'].map(fixture);
const SESSION = JSON.parse(COSTS).session_id;
const PAYLOAD = JSON.parse(ROWS).items[1].input_prompt;

function transcript({
  sessionId = SESSION,
  instance = 'garden-bot',
  from = '10:00:06',
  to = '10:01:44',
  open = false,
  ...extra
} = {}) {
  const record = (type, time, message) =>
    JSON.stringify({
      type,
      uuid: type,
      parentUuid: null,
      sessionId,
      timestamp: `2026-03-02T${time}Z`,
      message: { role: type, ...message },
      ...extra,
    });
  const opening = instance
    ? `Your instance ID is: ${instance}.\n\n## Pre-flight Data\n\nGathered.\n\n${PAYLOAD}`
    : 'Hello.';
  const content = [
    open
      ? { type: 'tool_use', id: 't', name: 'Bash', input: { command: 'npm run watch' } }
      : { type: 'text', text: 'Done.' },
  ];
  const usage = { input_tokens: 3, output_tokens: 5 };
  return `${record('user', from, { content: opening })}\n${record('assistant', to, { id: `m-${extra.agentId}`, model: 'claude-opus-4-6', content, usage })}`;
}

const cyclesOf = async (files) =>
  (await Promise.all(Object.entries(files).map(([name, content]) => readCycles(sourceOf(content, name), {})))).flatMap(
    ({ cycles }) => cycles,
  );
const join = async (files) => joinCycles(await cyclesOf(files));
const outline = (cycles) => cycles.map(({ id, sources }) => `${id}: ${sources.toSorted().join(' ')}`);

describe('the records of one cycle', () => {
  const all = { log: LOG, rows: ROWS, costs: COSTS, 'cycle-41.jsonl': transcript() };

  test('become one: the transcript leads, and what the runner states wins', async () => {
    const cycles = await join(all);
    expect(outline(cycles)).toEqual(['41: costs cycle-41.jsonl log rows', '42: log rows', 'log:31: log']);
    expect(cycles[0]).toMatchObject({
      source: 'cycle-41.jsonl',
      startedAt: Date.parse('2026-03-02T10:00:06Z'),
      usage: { output: 1500, costUsd: 0.41254 },
      scripts: [
        { name: '01-gh-pr-status.py', status: 'skip', inferred: false },
        { name: '03-jira-sprint.py', status: 'start', inferred: false, items: [{ key: 'GARDEN-7' }] },
      ],
    });
    expect(cycles[0].boundaries.preflight.text).not.toContain('inferred');
    expect(cycles[1].payloadAt).toMatchObject({ source: 'rows', line: 3 });
    expect(cycles[1].scripts.map(({ status }) => status)).toEqual(['error', 'skip']);
  });

  test('whichever of the inputs are given, in whatever order', async () => {
    const inputs = Object.entries({ log: LOG, rows: ROWS, costs: COSTS, 'unnumbered.jsonl': transcript() });
    const property = fc.asyncProperty(fc.shuffledSubarray(inputs, { minLength: 1 }), async (given) => {
      const names = given.map(([name]) => name).sort();
      // Nothing that these two share tells the log's zone.
      fc.pre(names.join() !== 'log,unnumbered.jsonl');
      expect((await join(Object.fromEntries(given)))[0].sources.toSorted()).toEqual(names);
    });
    await fc.assert(property, { seed: 6, numRuns: 80 });
  });

  test("the log's times move from the pod's zone, also for a cycle that only the log has", async () => {
    for (const other of [{ rows: ROWS }, { costs: COSTS }]) {
      const timedOut = (await join({ log: LOG, ...other })).at(-1);
      expect(timedOut.ending).toMatchObject({ reason: 'timeout', mark: { time: Date.parse('2026-03-02T10:41:54Z') } });
    }
  });

  test('a transcript that stops short finds its timed-out cycle by its start', async () => {
    const killed = transcript({ sessionId: 'killed', from: '10:11:56', to: '10:12:03', open: true });
    expect((await join({ log: LOG, rows: ROWS, killed })).at(-1)).toMatchObject({
      id: 'killed',
      sources: ['killed', 'log'],
      ending: { reason: 'timeout' },
    });
  });

  test("a transcript attached to an orphan's row leaves the orphan's preflight standing", async () => {
    const orphan = (await join({ rows: ROWS, 'cycle-42.jsonl': transcript({ from: '10:20:00', to: '10:21:00' }) })).at(
      -1,
    );
    expect(orphan).toMatchObject({
      decision: 'skip',
      hasTranscript: true,
      scripts: [{ status: 'error' }, { status: 'skip' }],
    });
  });

  test('copies of a log state each fact once', async () => {
    const facts = (cycles) => cycles.map(({ runner }) => runner.length);
    expect(facts(await join({ log: LOG, pod: LOG }))).toEqual(facts(await join({ log: LOG })));
  });

  test('the same download twice is one cycle', async () => {
    const cycles = await join({ 'a.zip!cycle-41.jsonl': transcript(), 'cycle-41 (1).jsonl': transcript() });
    expect(cycles).toMatchObject([{ id: '41', usage: { output: 5 } }]);
  });
});

describe('what stays apart', () => {
  test.each([
    ['copies without a number', { a: transcript(), b: transcript() }, [SESSION, `${SESSION}-2`]],
    [
      'one number with two sessions',
      { 'a/cycle-41.jsonl': transcript(), 'b/cycle-41.jsonl': transcript({ sessionId: 's' }) },
      ['41', '41-2'],
    ],
    [
      'one number on two instances',
      { rows: ROWS, 'cycle-41.jsonl': transcript({ instance: 'other-bot' }) },
      ['41-2', '41', '42'],
    ],
    [
      'numbers that begin again a month later',
      { log: LOG + LOG.replaceAll('2026-03-', '2026-04-') },
      ['41', '42', 'log:31', '41-2', '42-2', 'log:71'],
    ],
    [
      "a person's session at the same time",
      { rows: ROWS, mine: transcript({ sessionId: 's', instance: '' }) },
      ['41', 's', '42'],
    ],
    [
      'a session some minutes away',
      { rows: ROWS, late: transcript({ sessionId: 's', from: '10:03:00', to: '10:04:00' }) },
      ['41', 's', '42'],
    ],
  ])('%s', async (_, files, ids) => {
    expect((await join(files)).map(({ id }) => id)).toEqual(ids);
  });

  test('an orphan, and the later session that was stored under its number', async () => {
    const log = LOG.replace(/Cycle timed out.*/, 'Cycle run stored: id=42 status=201');
    const cycles = await join({ log, 'cycle-42.jsonl': transcript({ from: '10:11:56', to: '10:12:03' }) });
    expect(
      cycles
        .filter(({ cycleId }) => cycleId === '42')
        .map(({ id, decision, sources }) => [id, decision, sources.length])
        .sort(),
    ).toEqual([
      ['42', 'start', 2],
      ['42-2', 'skip', 1],
    ]);
  });
});

describe('a sub-agent', () => {
  const child = {
    [`${SESSION}/subagents/agent-a1.jsonl`]: transcript({ isSidechain: true, agentId: 'a1', instance: '' }),
  };

  test('goes under its parent, in place of a nested copy', async () => {
    const [parent, own] = await cyclesOf({ parent: transcript(), ...child });
    const [joined, ...rest] = joinCycles([own, { ...parent, subAgents: [{ id: 'a1', source: 'parent' }] }]);
    expect(rest).toEqual([]);
    expect(joined).toMatchObject({ usage: parent.usage, subAgents: [{ id: 'a1', source: own.source }] });
    expect([...joined.ledger]).toEqual([...parent.ledger, ...own.ledger]);
  });

  test('is a cycle without its parent, and takes no cost row', async () => {
    expect((await join({ ...child, costs: COSTS })).map(({ id }) => id)).toEqual([SESSION, 'agent-a1.jsonl']);
  });

  test("keeps its findings, which do not become its parent's", async () => {
    const [parent, own] = await cyclesOf({ parent: transcript(), ...child });
    const observed = [{ rule: 'tool-loop', message: '', evidence: [] }];
    expect(joinCycles([parent, { ...own, observed }]).map((each) => each.observed)).toEqual([
      parent.observed,
      observed,
    ]);
  });
});
