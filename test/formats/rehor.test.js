import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { streamEvents } from '../../src/formats/read.ts';
import { checkScriptOutput } from '../../src/formats/rehor/script-output.ts';
import { drain } from '../../src/util/drain.ts';
import { sourceOf } from '../input/helpers.js';
import { read as diagnose } from '../producers.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/runner/${name}`, import.meta.url), 'utf8');

/** The events of each cycle in a file. */
async function read(content, name) {
  const found = { format: undefined, unknown: 0, problems: [] };
  const cycles = new Map();
  let key = '';
  await drain(
    streamEvents(
      sourceOf(content, name),
      { onFormat: (format) => Object.assign(found, { format }) },
      {
        select: (next) => {
          key = next ?? cycles.size;
        },
        emit: (event) => cycles.set(key, [...(cycles.get(key) ?? []), event]),
        unknown: () => found.unknown++,
        problem: (line) => found.problems.push(line),
      },
    ),
  );
  return { ...found, cycles: [...cycles.values()] };
}

const only = (kind, events) => events.filter((event) => event.kind === kind);

describe('API rows', () => {
  const [orphan, session] = JSON.parse(fixture('cycle-runs.json')).items;
  const eventsOf = async (row) => (await read(JSON.stringify(row))).cycles[0];

  test('a page gives a cycle a row, each at its own line', async () => {
    const { format, cycles } = await read(fixture('cycle-runs.json'));
    expect(format).toBe('rehor-rows');
    expect(cycles).toMatchObject([
      [
        { kind: 'identity', cycleId: '42', instance: 'garden-bot', line: 3 },
        { kind: 'decision', decision: 'skip' },
        { kind: 'preflight', text: orphan.input_prompt },
        { kind: 'recorded', status: 'skipped', toolCalls: 0, tokens: 0, hasSession: false },
      ],
      [
        { kind: 'identity', cycleId: '41', task: 'GARDEN-7', repository: 'sprinkler', line: 20 },
        { kind: 'decision', decision: 'start' },
        { kind: 'preflight' },
        { kind: 'message', text: 'The PR is open.' },
        { kind: 'recorded', status: 'succeeded', tokens: 1540 },
      ],
    ]);
  });

  const later = { finished_at: '2026-03-02T10:30:00+00:00', has_transcript: true, tool_calls: 9 };

  test.each([
    ['every script failed', { ...orphan, cycle_type: 'error' }, 'error', ['skipped']],
    ['an orphan with usage', { ...orphan, ...later }, 'skip', ['skipped']],
    ['an old orphan without a prompt', { ...orphan, input_prompt: null }, 'skip', ['skipped']],
    [
      'an idle session that lost its transcript',
      { ...session, cycle_type: 'idle', has_transcript: false },
      'start',
      ['idle'],
    ],
    ["a session stored in an orphan's row", { ...orphan, ...later, input_prompt: session.input_prompt }, 'start', []],
    [
      "the agent's own progress note",
      { ...orphan, progress: { notes: 'x' }, input_prompt: null, finished_at: null },
      'start',
      [],
    ],
  ])('%s', async (_, row, decision, statuses) => {
    const events = await eventsOf(row);
    expect(only('decision', events)).toMatchObject([{ decision }]);
    expect(only('recorded', events).map(({ status }) => status)).toEqual(statuses);
  });

  test('counts that were exported as text are counts', async () => {
    expect(only('recorded', await eventsOf({ ...orphan, tokens_used: '120' }))).toMatchObject([{ tokens: 120 }]);
  });

  test('a row on two pages is read once, and a stranger among rows is reported', async () => {
    const page = JSON.stringify({ items: [session] });
    const { cycles, problems } = await read(`${page}\n${page}\n{"error":"busy"}`);
    expect([cycles.map((events) => events.length), problems]).toEqual([[5], [3]]);
  });
});

describe('costs', () => {
  const row = JSON.parse(fixture('costs.jsonl'));

  test.each([fixture('costs.jsonl'), JSON.stringify({ items: [row], daily: [{ day: '2026-03-02' }] })])(
    'a row states the totals',
    async (content) => {
      const { format, cycles } = await read(content);
      expect(format).toBe('rehor-costs');
      expect(cycles[0][0]).toMatchObject({ sessionId: row.session_id, time: Date.parse('2026-03-02T10:00:05.600Z') });
      expect(only('totals', cycles.flat())).toMatchObject([
        { costUsd: 0.41254, tokens: { input: 40, output: 1500, cacheRead: 310_000, cacheWrite: 35_000 } },
      ]);
    },
  );

  test.each([
    [{ no_work: true }, 'idle'],
    [{ is_error: true, no_work: true }, 'failed'],
  ])('%j is %s', async (flags, status) => {
    expect(only('recorded', (await read(JSON.stringify({ ...row, ...flags }))).cycles[0])).toMatchObject([{ status }]);
  });
});

describe('the log', () => {
  const LOG = fixture('bot.log');
  const logOf = (...messages) => messages.map((message) => `[2026-03-02 11:00:00] ${message}`).join('\n');
  const outline = (events) =>
    events.flatMap((event) => event.reason ?? event.decision ?? event.status ?? event.cycleId ?? []).join(' ');
  const OUTLINES = ['skip start start completed 41', 'error skip skip 42', 'start skip start timeout'];

  test('it gives finished, orphan and timed-out cycles', async () => {
    const { cycles, ...rest } = await read(LOG);
    expect(rest).toEqual({ format: 'rehor-log', unknown: 0, problems: [] });
    expect(cycles.map(outline)).toEqual(OUTLINES);
    expect(cycles.map(([{ instance }]) => instance)).toEqual(Array(3).fill('garden-bot'));
    expect(only('message', cycles[0])).toMatchObject([
      { continues: true },
      { line: 13, text: 'Rain delay added.\nThe PR is open.', continues: false },
    ]);
    expect(only('status', cycles[0])).toMatchObject([{ line: 8, state: 'working' }]);
    expect(only('heartbeat', cycles[2])).toMatchObject([{ text: '[tool] Bash: npm run watch' }]);
    expect(only('totals', cycles[0])).toMatchObject([{ costUsd: 0.4125, durationMs: 100_000 }]);
    expect(only('script', cycles[1])[0]).toMatchObject({
      name: '01-gh-pr-status.py',
      text: expect.stringContaining('KeyError'),
    });
  });

  test('carriage returns alone part its lines', async () => {
    expect((await read(LOG.replaceAll('\n', '\r'))).cycles.map(outline)).toEqual(OUTLINES);
  });

  test('the interleaved lines of two pods are kept apart', async () => {
    const both = LOG.replace(/^.+$/gm, (line) =>
      ['a', 'b'].map((pod) => `[pod/${pod}/bot] 2026-03-02T10:00:00.5Z ${line}`).join('\n'),
    );
    expect((await read(both)).cycles.map(outline)).toEqual(OUTLINES.flatMap((each) => [each, each]));
  });

  test.each([
    'timed out after 120s',
    'failed (exit 2): boom',
    'produced no output',
    'output is not valid JSON: Extra data',
    'returned unknown status: go',
    'returned start with empty content',
    '→ error (12 chars)',
  ])('a script that %s has failed', async (words) => {
    const { cycles } = await read(logOf(`Preflight 05-own.py ${words}`, 'Preflight error (consecutive: 2)'));
    expect(cycles.map(outline)).toEqual(['error error']);
  });

  const RUN = 'Running agent cycle...';
  const done = (subtype) => `Cycle done: ${subtype} | turns=3 | cost=N/A | duration=900ms`;

  test.each([
    [
      'no preflight scripts',
      [RUN, done('success'), RUN, done('error_max_turns')],
      ['start completed', 'start turn-limit'],
    ],
    [
      'a start in mid-cycle',
      ['[tool] Read: a.ts', done('success'), 'Cycle run stored: id=7 status=201'],
      ['start completed 7'],
    ],
    ['an idle session', [RUN, '[agent] Quiet.\nNO_WORK_FOUND', done('success')], ['start completed idle']],
    ['an end in mid-cycle', [RUN, '[agent] Looking.'], ['start running']],
    ['an upload that was refused', [RUN, done('success'), 'Cycle run stored: id=None status=500'], ['start completed']],
    [
      'a crash',
      [RUN, 'Agent cycle failed\nTraceback:\nProcessError: exit 1', 'Cycle produced no result'],
      ['start error'],
    ],
    ['a shutdown', [RUN, 'Shutting down.'], ['start cancelled']],
    [
      'a killed process',
      [RUN, 'Dev bot started. Label: a. Instance: b. Provider: c.', RUN],
      ['start error', 'start running'],
    ],
  ])('%s', async (_, messages, outlines) => {
    expect((await read(logOf(...messages))).cycles.map(outline)).toEqual(outlines);
  });

  test('a message that it does not know is counted', async () => {
    expect((await read(logOf(RUN, 'Something new'))).unknown).toBe(1);
  });

  test('in any jumble of lines, every stored number is kept and every cycle decides and ends at most once', async () => {
    const line = fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...LOG.split('\n')) },
      fc.string().map((text) => logOf(`x${text}`)),
    );
    const property = fc.asyncProperty(fc.array(line, { maxLength: 60 }), async (lines) => {
      const content = [logOf(RUN), ...lines].join('\n');
      const { cycles } = await read(content);
      expect(cycles.flat().flatMap(({ cycleId }) => cycleId ?? [])).toEqual(
        [...content.matchAll(/: id=(\d+)/g)].map(([, id]) => id),
      );
      for (const events of cycles)
        expect(Math.max(only('decision', events).length, only('end', events).length)).toBeLessThan(2);
    });
    await fc.assert(property, { seed: 5, numRuns: 300 });
  });
});

describe("a script's output", () => {
  const SKIP = '{"status": "skip", "content": "No beds are dry"}';

  test('one object is its result', async () => {
    const { format, cycles } = await read(`${SKIP}\n`, 'out/05-soil.json');
    expect(format).toBe('rehor-preflight');
    expect(cycles[0][0]).toMatchObject({
      kind: 'script',
      name: '05-soil.json',
      status: 'skip',
      content: 'No beds are dry',
    });
  });

  test('a breach is a failed script', async () => {
    expect((await read(`checking\n${SKIP}`)).cycles[0][0]).toMatchObject({
      status: 'error',
      line: 1,
      text: expect.stringContaining('"checking"'),
    });
  });

  test.each([
    [' \n', 'printed nothing'],
    [`${SKIP}\ndone`, '"done" belongs on standard error'],
    [`${SKIP}\n${SKIP}`, '2 JSON objects'],
    ["{'status': 'skip'}", 'not one JSON object'],
    [`[${SKIP}]`, 'not an object'],
    ['{"content": "x"}', 'no status'],
    ['{"status": "ok", "content": "x"}', 'status is "ok"'],
    ['{"status": "start", "content": ["x"]}', 'not a string'],
    ['{"status": "start", "content": ""}', 'empty content'],
  ])('%j breaks the protocol: %s', (output, words) => {
    expect(checkScriptOutput(output)).toEqual({ status: 'error', breach: expect.stringContaining(words) });
  });

  test("a script's own error is no breach", () => {
    expect(checkScriptOutput('{"status": "error", "content": "down"}')).toEqual({ status: 'error', content: 'down' });
  });
});

describe('a log on its own', () => {
  const logOf = (...messages) => ({
    'bot.log': ['Preflight 01-gh-pr-status.py → start (90 chars)', 'Running agent cycle...', ...messages]
      .map((message) => `[2026-06-01 09:00:00] ${message}\n`)
      .join(''),
  });

  test('cannot tell why a session started', async () => {
    const { findings } = await diagnose(
      logOf('[agent] NO_WORK_FOUND', 'Cycle done: success | turns=2 | cost=$0.10 | duration=900ms'),
    );
    expect(findings).toMatchObject([{ cause: 'unknown', message: expect.stringContaining('no payload') }]);
  });

  test.each([
    ['failed', 3],
    ['pending', undefined],
  ])('shows an MCP server that is %s', async (state, line) => {
    const { cycles } = await diagnose(logOf(`MCP tracker: ${state}`, 'Cycle timed out after 1800s'));
    expect(cycles[0].boundaries.externalFailure?.line).toBe(line);
  });
});
