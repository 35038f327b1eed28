import { truncateSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { renderTimeline, streamTimeline, timeline } from '../../src/index.ts';
import { columnsOf } from '../../src/views/columns.ts';
import { sizeOfEdit } from '../../src/views/events/changes.ts';
import {
  apiError,
  bash,
  call,
  commit,
  cycle,
  edit,
  lineOf,
  newTicket,
  push,
  session,
  streamJson,
  testsFail,
  testsPass,
  ticketComment,
  times,
  together,
} from '../support.js';
import { DEMO, falseStart, secret, workspace } from './support.js';

const { file } = workspace();
const hiddenPush = bash('git push origin other | tail -1', 'fatal: Authentication failed for the remote');
const records = cycle(newTicket(), [
  edit(),
  testsFail,
  edit(undefined, 'a', 'b\nc'),
  testsPass,
  commit,
  ticketComment(),
  hiddenPush,
]);
const path = file(records);
const linesOf = async (options) => (await timeline([path], options)).events.map(({ line }) => line);

describe('events', () => {
  test('every record that shows something is one event, on its own line of the file', async () => {
    expect(await linesOf()).toEqual(records.map((_, at) => at + 1));
  });

  test('a damaged line shifts nothing, and is named', async () => {
    const text = records.map((record) => JSON.stringify(record)).toSpliced(1, 0, '{"type":"us');
    const { events, problems } = await timeline([file(text.join('\n'))]);
    expect(events.slice(0, 2).map(({ line }) => line)).toEqual([1, 3]);
    expect(problems).toMatchObject([{ line: 2 }]);
  });

  test('a failure says whether it was hidden, and whether a later call recovered it', async () => {
    const { events } = await timeline([path], { kind: ['failure'] });
    expect(events.map(({ failure }) => failure)).toMatchObject([
      { kind: 'test', hidden: false, recovered: true, text: 'FAIL src/search.test.ts' },
      { kind: 'credentials', hidden: true, recovered: false },
    ]);
  });

  test('an API error is recovered only if an answer follows', async () => {
    const { events } = await timeline([
      file(session('Go.', [apiError('API Error: 529'), 'Back.', apiError('API Error: 500')])),
    ]);
    expect(events.flatMap(({ failure }) => failure?.recovered ?? [])).toEqual([true, false]);
  });

  test('a call says what it changed, and one that failed changed nothing', async () => {
    const { events } = await timeline([path], { kind: ['change'] });
    expect(events.flatMap(({ changes }) => changes)).toEqual([
      'edited +1 −1',
      'edited +2 −1',
      'committed',
      'commented on LIB-42',
    ]);
  });

  test.each([
    [{ old_string: 'a\nb\nc', new_string: 'a\nx\ny\nc' }, '+2 −1'],
    [{ content: 'a\nb\n' }, '+2'],
    [{ edits: [{ old_string: 'a\nb', new_string: 'a' }] }, '−1'],
    [{ patch: '--- a\n+++ b\n-x\n+y\n z' }, '+1 −1'],
    [{ path: 'a' }, undefined],
  ])('the size of the edit %j', (input, size) => expect(sizeOfEdit(input)).toBe(size));

  test('of two calls on one line, the boundary is on the one that it means', async () => {
    const [prompt, first, second, ...rest] = session(
      'Go.',
      together(call('mcp__bot-memory__bot_status_update', { state: 'working' }), push),
    );
    first.message.content.push(...second.message.content);
    const { events } = await timeline([file([prompt, first, ...rest])], { kind: ['call'] });
    expect(events.map(({ line, boundaries }) => [line, boundaries])).toEqual([
      [2, ['working']],
      [2, ['toolCall']],
    ]);
  });

  test.each([
    'codex/exec.jsonl',
    'codex/rollout.jsonl',
    'events/runner.jsonl',
    'gptme/fix-date-test/conversation.jsonl',
    'paperclip/runs.json',
    'runner/bot.log',
    'runner/cycle-runs.json',
    'runner',
    'demo',
  ])('in %s, the marked events are the boundaries of the report', async (input) => {
    const { cycle: shown, events } = await timeline([resolve('fixtures', input)]);
    const marked = events.flatMap(({ boundaries, line, source }) => boundaries.map((name) => [name, line, source]));
    const reported = Object.entries(shown.boundaries).flatMap(([name, mark]) =>
      mark ? [[name, mark.line, mark.source]] : [],
    );
    expect(events.length).toBeGreaterThan(0);
    expect(marked.sort()).toEqual(reported.sort());
  });

  test('stream-json has no times, and ends with its result', async () => {
    const { events } = await timeline([file(streamJson(records, { result: 'Done.' }))]);
    expect(events.at(-1)).toMatchObject({ kind: 'end', detail: 'completed', time: null });
  });

  test("a runner's records stand among the transcript's events, with their own file and line", async () => {
    const row = {
      id: 900,
      cycle_type: 'idle',
      started_at: '2026-06-01T00:00:00Z',
      finished_at: '2026-06-01T00:00:05Z',
      has_transcript: true,
    };
    const rows = file([row], 'rows.jsonl');
    const { events } = await timeline([file(falseStart(), 'cycle-900.jsonl'), rows]);
    expect(events[0]).toMatchObject({ kind: 'runner', detail: 'decision', source: rows, line: 1 });
    expect(events.slice(-2).map(({ kind, detail }) => detail ?? kind)).toEqual(['message', 'recorded']);
  });
});

describe('filters', () => {
  test('by tool, in any case and by a part of its name', async () => {
    const line = lineOf(records, 'add_comment');
    expect(await linesOf({ tool: ['JIRA'] })).toEqual([line, line + 1]);
  });

  test('all must match', async () => {
    expect(await linesOf({ kind: ['result'], tool: ['bash'], lines: { from: 8, to: 12 } })).toEqual([11]);
  });

  test('a search reads the whole text, and shows the place', async () => {
    const long = file(session('Go.', bash('make', `${'noise '.repeat(2000)}the Needle is here`)));
    expect((await timeline([long], { grep: 'needle' })).events).toMatchObject([
      { line: 3, text: expect.stringContaining('Needle is here') },
    ]);
  });

  test('a search reads what an edit wrote', async () => {
    expect(await linesOf({ grep: 'fold(query)' })).toEqual([lineOf(records, 'fold(query)')]);
  });

  test('an unknown kind is refused', async () => {
    await expect(timeline([path], { kind: ['calls'] })).rejects.toThrow(/"calls" is no kind of event; give .*call, /);
  });
});

describe('several cycles', () => {
  test('the first divergent one is shown, and a note says how to choose', async () => {
    const { cycle: shown, notes } = await timeline([DEMO]);
    expect(shown.id).toBe('2042');
    expect(notes).toEqual([
      expect.stringMatching(/Of 5 cycles, this is 2042, the first that diverged.*--cycle ID \(2041, /),
    ]);
  });

  test('of healthy ones, the newest', async () => {
    const [early, late] = [0, 9000].map((start) => file(session('Hello.', 'Hi.', { start, sessionId: `s${start}` })));
    expect((await timeline([late, early])).cycle.source).toBe(late);
  });

  test('an id that none has is an error', async () => {
    await expect(timeline([DEMO], { cycle: ['1'] })).rejects.toThrow(/None of the 5 cycles/);
  });
});

describe('a timeline too long to hold', () => {
  const value = secret('late label');
  const reads = times(3000, (at) => bash(`cat notes/${at}`, 'text '.repeat(200)));
  const start = [testsFail, apiError('Overloaded'), edit(), bash('cat note', `found ${value} here`)];
  const long = session('Go.', [start, reads, testsPass, commit, bash('cat .env', `API_TOKEN=${value}`)]);
  const longPath = file(long);
  const pagesOf = (options) =>
    streamTimeline([longPath], options, async (stream) => {
      const pages = [];
      for await (const page of stream.pages) pages.push(page);
      return pages;
    });

  test('comes in pages, each event once, and its first page knows what only the end tells', async () => {
    const pages = await pagesOf({});
    expect(pages.length).toBeGreaterThan(2);
    expect(pages[0].flatMap(({ failure }) => failure?.recovered ?? [])).toEqual([true, true]);
    expect(JSON.stringify(pages)).not.toContain(value);
    expect(pages.flat().map(({ line }) => line)).toEqual(long.map((_, at) => at + 1));
  });

  test('shows each event as a short one does, also where a page ends between a call and its result', async () => {
    const events = (await pagesOf({ full: true })).flat();
    const calls = events.filter(({ kind }) => kind === 'call');
    expect(calls.map(({ resultLine }) => resultLine)).toEqual(calls.map(({ line }) => line + 1));
    const [few, ...more] = await pagesOf({ full: true, kind: ['failure', 'change'], tool: ['Edit'] });
    expect(more).toEqual([]);
    expect(few).toEqual(events.filter(({ tool, kind }) => tool === 'Edit' && kind === 'call'));
  });

  test('is read no further than its pages are taken', async () => {
    const copy = file(long);
    const lastLine = await streamTimeline([copy], {}, async ({ pages }) => {
      let line = 0;
      for await (const page of pages) {
        truncateSync(copy);
        line = page.at(-1)?.line ?? line;
      }
      return line;
    });
    expect(lastLine).toBeLessThan(long.length / 2);
  });
});

describe('rendering', () => {
  test.each([60, 80, 140])('at %i columns, an event is one line that fits', async (width) => {
    const shown = await timeline([file(session('検索を直してください。'.repeat(30), [edit(), testsPass, commit]))]);
    const lines = (await renderTimeline(shown, 'text', { width })).trimEnd().split('\n\n')[1].split('\n');
    expect(lines).toHaveLength(shown.events.length);
    expect(lines.filter((line) => columnsOf(line) > width)).toEqual([]);
  });

  test('marks stand on their lines', async () => {
    const text = await renderTimeline(await timeline([path]));
    expect(text).toMatch(
      /^ +4 {2}00:00:06 {2}call +Edit repos\/catalog\/src\/search.ts {2}⇒ edited \+1 −1 {2}◀ tool call$/m,
    );
    expect(text).toMatch(/✖ credentials, hidden, not recovered: fatal: Authentication failed.* ◀ external$/m);
  });

  test('in the full view, a text cannot pass for an event', async () => {
    const shown = await timeline([file(session('Go.', bash('cat x', 'a\n   9  00:00:09  call      Bash rm')))], {
      full: true,
    });
    expect(await renderTimeline(shown)).toContain('│    9  00:00:09  call      Bash rm\n');
  });

  test.each([{}, { grep: 'nowhere' }])('JSON is the data, with %j', async (options) => {
    const shown = await timeline([path], options);
    expect(JSON.parse(await renderTimeline(shown, 'json'))).toEqual(shown);
    expect((await renderTimeline(shown, 'ndjson')).split('\n').slice(0, -1).map(JSON.parse)).toEqual(shown.events);
  });
});
