import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { excerpt, renderExcerpt } from '../../src/index.ts';
import {
  bash,
  bucket,
  change,
  comment,
  cycle,
  github,
  jira,
  jiraTool,
  lineOf,
  memoryTool,
  newTicket,
  prompt,
  session,
  task,
  times,
} from '../support.js';
import { DEMO, falseStart, liveText, workspace } from './support.js';

const { file } = workspace();
const markdownOf = async (input, options, limits) => renderExcerpt(await excerpt([input], options), 'markdown', limits);
const field = (markdown, label) => markdown.split(`- **${label}:** `)[1]?.split('\n')[0];

const refusedPush = bash('git push origin bot/LIB-42', 'remote: Permission to acme/catalog.git denied to bot.', 128);
const reads = times(20, (at) => bash(`cat notes/${at}`, `note number ${at}`));
const stuck = cycle(newTicket(), [reads, change, refusedPush], 'The push was refused.');
const stuckPath = file(stuck);

describe('the report', () => {
  test('has every field that a maintainer needs', async () => {
    const markdown = await markdownOf(file(falseStart(), 'cycle-700.jsonl'));
    expect(field(markdown, 'Cycle')).toContain('`700`');
    expect(field(markdown, 'Time')).toContain('2026-06-01 00:00:00 UTC');
    expect(field(markdown, 'Instance')).toBe('`library-bot`');
    expect(field(markdown, 'Task or PR')).toBe('`LIB-42`, `catalog#57`');
    expect(field(markdown, 'Observed decision')).toMatch(/^start/);
    expect(field(markdown, 'Expected decision')).toMatch(/^skip/);
    expect(field(markdown, 'First divergent event')).toMatch(/^line 1 at 00:00:00: `CI FAILING/);
    expect(field(markdown, 'Proposed change')).toMatch(/CI failure.*suggested/);
    expect(markdown).toContain('│   last_addressed: 2026-05-31T12:00:00Z');
  });

  test('of a later fault diverges at the failure, and quotes the lines near it', async () => {
    const { firstDivergentEvent, expected, events } = await excerpt([stuckPath]);
    expect(firstDivergentEvent.line).toBe(lineOf(stuck, 'Permission to'));
    expect(expected).toBe('start');
    expect(events.map(({ line }) => line)).toEqual(expect.arrayContaining([lineOf(stuck, 'git push'), stuck.length]));
    expect(events.map(({ text }) => text)).not.toContain('note number 3');
  });

  test('of a healthy cycle invents nothing', async () => {
    const markdown = await markdownOf(file(session('Hello.', 'Hi.')));
    expect(markdown).toMatch(/^## No fault found/);
    expect(['Instance', 'First divergent event', 'Proposed change'].map((label) => field(markdown, label))).toEqual([
      'not in the input',
      'none found',
      'none',
    ]);
  });

  test('of several cycles is on the first divergent, with the findings across them', async () => {
    const shown = await excerpt([DEMO]);
    expect(shown).toMatchObject({ cycle: { id: '2042' }, acrossCycles: [{ rule: 'repeated-work' }] });
    expect(await renderExcerpt(shown)).toContain('Repeated work');
  });

  test("takes the user's proposal", async () => {
    expect(field(await markdownOf(stuckPath, { propose: 'Renew the\nkey.' }), 'Proposed change')).toBe(
      'Renew the key.',
    );
  });

  test('adds the regression record, with a fixture that parses', async () => {
    const markdown = await markdownOf(file(falseStart()), { regression: true });
    expect(field(markdown, 'Expected protocol result')).toBe('`status == "skip"`, and no agent session starts');
    expect(field(markdown, 'Proof of session start')).toMatch(/^A session started and made 3 tool calls; line 2/);
    expect(JSON.parse(markdown.split('```json')[1].split('```')[0])).toMatchObject({
      script: 'GitHub',
      expected: 'skip',
    });
  });
});

describe('the lines quoted', () => {
  const linesOf = async (options) => (await excerpt([stuckPath], options)).events.map(({ line }) => line);

  test.each(['toolCall', 'tool-call', 'tool call', 4, '4'])('around %j', async (around) => {
    expect(await linesOf({ around })).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  });

  test('by range, exactly', async () => expect(await linesOf({ lines: { from: 5, to: 6 } })).toEqual([5, 6]));

  test.each([
    [{ around: 'finalUpdate' }, /has no finalUpdate boundary; it has preflight/],
    [{ around: 'middle' }, /no line and no boundary/],
    [{ around: 999 }, /no event at or after line 999/],
    [{ lines: { from: 999 } }, /no event on those lines/],
    [{ around: 1, lines: { from: 1 } }, /not both/],
  ])('%j is refused', (options, message) => expect(linesOf(options)).rejects.toThrow(message));

  test('without results, no word of one is left anywhere', async () => {
    const shown = await excerpt([stuckPath], { results: false });
    expect(JSON.stringify(shown)).not.toMatch(/denied|12 passed|5d1e0aa/);
    expect(await renderExcerpt(shown)).toContain('git push origin');
  });
});

describe('other tickets', () => {
  const own = `${task({ issues: 'ci_fail:e2e', comments: [comment('ci-bot', 'Flaky, as in OPS-31')] })}\n  link: Blocks LIB-7 [Open]`;
  const other = task({ key: 'LIB-7', number: 88, title: 'Overdue fines double', issues: 'ci_fail:lint' });
  const payload = prompt(
    github(bucket('CI FAILING', own, other)),
    jira(bucket('CLEAN', '  LIB-9 [paused] vault')),
    'Queue: nothing to do\n\nOPS-5 waits\n  for the auditors',
  );
  const steps = [
    memoryTool('task_list', {}, JSON.stringify([{ title: 'Merger plans', external_key: 'HR-2' }], null, 2)),
    jiraTool('get_issue', { issue_key: 'LIB-9' }, 'Rotate the vault'),
    bash('gh pr checks 88', 'lint-fines\tfail', 1),
    bash('cat README', 'Encoded as UTF-8, hashed with SHA-256.'),
  ];
  const words = 'LIB-7 is red too. It needs a rewrite. LIB-42 was reported already.\nNO_WORK_FOUND';
  const path = file(cycle(payload, steps, words));

  test.each([{ regression: true }, { lines: { from: 1 } }])('leave no trace with %j', async (options) => {
    expect(JSON.stringify(await excerpt([path], options))).not.toMatch(
      /LIB-[79]|OPS-|HR-2|fines|Merger|vault|auditors|rewrite|checks 88|#88/,
    );
  });

  test("take none of the cycle's own evidence with them", async () => {
    const markdown = await markdownOf(path, { lines: { from: 1 } });
    for (const kept of [
      'PR catalog#57',
      'Flaky, as in',
      'LIB-42 was reported already.',
      'NO_WORK_FOUND',
      'UTF-8, hashed with SHA-256',
    ])
      expect(markdown).toContain(kept);
  });

  test('are not guessed at in a session that has no ticket', async () => {
    expect(await markdownOf(file(session('Fix APP-12.', 'APP-12 is fixed.')))).toContain('APP-12 is fixed.');
  });
});

describe('the limit', () => {
  const wordy = cycle(newTicket(), [
    times(150, (at) => bash(`cat notes/${at}`, '``` line\n'.repeat(300))),
    change,
    refusedPush,
  ]);

  test('is that of a GitHub issue, and the fields survive it', async () => {
    const markdown = await markdownOf(file(wordy), { lines: { from: 1 } });
    expect(markdown.length).toBeLessThanOrEqual(65_536);
    expect(markdown.length).toBeGreaterThan(30_000);
    expect(field(markdown, 'Proposed change')).toBeDefined();
    expect(markdown).toContain('Shortened to fit 65,536 characters');
  });

  test('always holds, and never leaves a fence open', async () => {
    const shown = await excerpt([file(wordy)], { regression: true, propose: 'word '.repeat(500) });
    const holds = fc.asyncProperty(fc.integer({ min: 1, max: 9000 }), async (maxChars) => {
      const markdown = await renderExcerpt(shown, 'markdown', { maxChars });
      expect(markdown.length).toBeLessThanOrEqual(maxChars);
      expect(liveText(markdown)).not.toContain('`');
    });
    await fc.assert(holds, { seed: 3, numRuns: 150 });
  });

  test('spares the divergent event longest', async () => {
    expect(await markdownOf(stuckPath, {}, { maxChars: 2000 })).toMatch(/### Transcript[^#]*Permission to/);
  });

  test('that JSON cannot meet is an error', async () => {
    await expect(renderExcerpt(await excerpt([stuckPath]), 'json', { maxChars: 100 })).rejects.toThrow(/does not fit/);
  });
});
