import { describe, expect, test } from 'vitest';
import { preflight, renderPreflight } from '../../src/index.ts';
import {
  bucket,
  candidate,
  comment,
  failingCi,
  feedback,
  github,
  gitlab,
  jira,
  newTicket,
  onGithub,
  onJira,
  prompt,
  session,
  task,
  times,
} from '../support.js';
import { falseStart, workspace } from './support.js';

const { file } = workspace();
const of = (payload, options) => preflight([file(falseStart({}, payload))], options);
const fixtureOf = async (payload, options) => JSON.parse(JSON.stringify((await of(payload, options)).fixture));
const orphan = (id, payload) => {
  const time = `2026-06-01T00:0${id}:00Z`;
  return { id, cycle_type: 'idle', started_at: time, finished_at: time, input_prompt: payload };
};

describe('the payload', () => {
  test('is told by script, with the items that caused the start', async () => {
    const view = await of(
      prompt(
        github(bucket('CI FAILING', task({ issues: 'ci_fail:e2e' })), bucket('CLEAN', '  LIB-7 [pr_open] loans')),
        gitlab(),
        jira(),
      ),
    );
    expect(view.scripts.map(({ name, status }) => `${name} ${status}`)).toEqual([
      'GitHub start',
      'GitLab skip',
      'Jira skip',
    ]);
    const text = await renderPreflight(view);
    expect(text).toContain('Decision at line 1: start, for LIB-42 (CI FAILING). Expected: skip.');
    expect(text.match(/▶.*/g)).toEqual(['▶ LIB-42 [pr_open] catalog']);
    expect(text).toContain('    LIB-7 [pr_open] loans');
    expect(text).toContain('GL MR status: no GL MRs to check');
  });

  test('says how each comment reads, and whether it is new', async () => {
    const { scripts } = await of(
      feedback(comment('codecov[bot]', 'Coverage is 90%'), comment('ann', 'Please rename it', '2026-05-30T09:00')),
    );
    expect(scripts[0].items[0].comments).toMatchObject([
      { voice: 'routine', isNew: true },
      { voice: 'request', isNew: false },
    ]);
  });

  test("shows all of a team's own script", async () => {
    const { scripts, fixture } = await of(prompt(github(), '## Alerts\n\ndisk is 91% full\n  on shelf 4'));
    expect(scripts[1]).toMatchObject({
      name: 'Alerts',
      status: 'start',
      text: '## Alerts\n\ndisk is 91% full\n  on shelf 4',
    });
    expect(fixture).toMatchObject({ script: 'Alerts', task: null, content: scripts[1].text });
  });

  test('of a row is its own, where all rows stand on one line', async () => {
    const rows = file(
      JSON.stringify({ items: [orphan(2, 'Queue: nothing new'), orphan(1, 'Queue: nothing at all')] }),
      'rows.json',
    );
    expect((await preflight([rows], { cycle: ['1'] })).scripts).toMatchObject([{ text: 'Queue: nothing at all' }]);
  });

  test('may be absent', async () => {
    expect(await renderPreflight(await preflight([file(session('Hello.', 'Hi.'))]))).toContain('no preflight results');
  });
});

describe('the fixture', () => {
  test("has the script's own field names", async () => {
    expect(await fixtureOf(failingCi({ comments: [comment('ci-bot', 'Build failed')] }))).toEqual({
      cycle: expect.any(String),
      script: 'GitHub',
      observed: 'start',
      expected: 'skip',
      task: {
        external_key: 'LIB-42',
        status: 'pr_open',
        repo: 'catalog',
        last_addressed: '2026-05-31T12:00:00Z',
        metadata: { last_step: 'pr_opened', prs: [{ repo: 'catalog', number: 57, host: 'github' }] },
      },
      pr: { repo: 'catalog', num: 57, host: 'github', state: 'OPEN', issues: ['ci_fail:e2e'] },
      comments: [{ a: 'ci-bot', t: '2026-05-31T18:00', b: 'Build failed' }],
    });
  });

  test('of a candidate keeps the label that did not resolve', async () => {
    const { task: ticket } = await fixtureOf(
      newTicket({ repos: 'repo_labels: repo:gone (NO MATCH in project-repos.json)' }),
    );
    expect(ticket).toEqual({
      key: 'LIB-42',
      status: 'New',
      priority: 'Major',
      type: 'Bug',
      labels: ['repo:gone'],
      repos: [],
    });
  });

  test('stays under 2 kB however much was said, and keeps the open request', async () => {
    const chatter = times(29, () => comment('codecov[bot]', 'Coverage report. '.repeat(200)));
    const fixture = await fixtureOf(feedback(...chatter, comment('ann', 'Please rename it')));
    expect(Buffer.byteLength(JSON.stringify(fixture, null, 2))).toBeLessThan(2000);
    expect(fixture.comments[0]).toMatchObject({ a: 'ann' });
    expect(fixture.expected).toBe('start');
  });

  test('names no other ticket', async () => {
    const payload = onGithub(
      'FEEDBACK',
      task({ comments: [comment('ann', 'LGTM, like OPS-9')] }),
      task({ key: 'LIB-7', number: 8 }),
    );
    expect(JSON.stringify(await fixtureOf(payload))).not.toMatch(/OPS-9|LIB-7/);
  });

  test('of a missed start is about the task that no script checked', async () => {
    const payload = [github(), jira(bucket('CLEAN', '  LIB-5 [in_progress] loans\n  LIB-42 [pr_open] catalog'))].join(
      '\n\n',
    );
    const { fixture } = await preflight([file([orphan(1, payload)])]);
    expect(fixture).toMatchObject({ observed: 'skip', expected: 'start', task: { external_key: 'LIB-42' } });
  });

  test('expects what the user says', async () => {
    expect(await fixtureOf(onJira('New Work Candidates', candidate()), { expect: 'start' })).toMatchObject({
      expected: 'start',
    });
  });
});

describe("a script's raw output", () => {
  const check = (output) => preflight([file(output, 'output.txt')]);

  test('that keeps the protocol is shown as a payload', async () => {
    const { protocol, scripts } = await check(
      JSON.stringify({ status: 'start', content: github(bucket('MERGED', task())) }),
    );
    expect(protocol).toEqual({ kept: true, breach: null });
    expect(scripts).toMatchObject([{ status: 'start', inferred: false, items: [{ key: 'LIB-42', starts: true }] }]);
  });

  test.each([
    ['fetching…\n{"status":"skip","content":"none"}', /"fetching…" belongs on standard error/],
    ['{"status":"skip","content":"a"}\n{"status":"skip","content":"b"}', /2 JSON objects/],
    ['{"status":"start","content":""}', /empty content/],
    ['{"status":"go","content":"a"}', /not start, skip or error/],
  ])('%j breaks it', async (output, breach) => {
    const view = await check(output);
    expect(view.protocol).toEqual({ kept: false, breach: expect.stringMatching(breach) });
    expect(await renderPreflight(view)).toMatch(/^✖ It breaks the protocol: /);
  });

  test('an error that the script reports itself keeps the protocol', async () => {
    expect(await check('{"status":"error","content":"no token"}')).toMatchObject({
      protocol: { kept: true },
      decision: 'error',
    });
  });

  test.each([
    ['', /printed nothing/],
    ['Traceback (most recent call last):\n  KeyError', /not one JSON object: it starts "Traceback/],
    ['{"ok":true}', /has no status/],
  ])('%j is no input at all, and the error says how it breaks the protocol', async (output, breach) => {
    await expect(check(output)).rejects.toThrow(breach);
  });
});
