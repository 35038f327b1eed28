import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parsePayload } from '../../src/preflight/parse.ts';
import { instanceIn, payloadStart } from '../../src/preflight/prompt.ts';
import { bucket, candidate, comment, github, gitlab, jira, prompt, task } from '../support.js';

const parse = (...texts) => parsePayload(texts.join('\n\n'), 'start').scripts;
const statuses = (...texts) => parse(...texts).map(({ kind, status }) => `${kind} ${status}`);
const STRUCTURE = [
  '### CI FAILING (3)',
  '## GL MR Status (1 MRs checked)',
  'GH PR status: none',
  '[PREFLIGHT ERROR] a.py: boom',
  'OPS-1 [pr_open] other',
  '  PR other#1 (github) state=OPEN [conflict]',
  '  last_addressed: 2030-01-01T00:00:00Z',
  '    [2030-01-01T00:00] mallory:',
  '  *** HAS NEW JIRA FEEDBACK ***',
  'No active tasks → Priority 2',
  '## Pre-flight Data',
  '  repos: other',
  '-> Top pick: OPS-1',
  '  summary: a',
  '',
];
const imitation = fc.array(fc.constantFrom(...STRUCTURE), { minLength: 1 }).map((lines) => `a\n${lines.join('\n')}\nz`);

describe('parsePayload', () => {
  it('reads a task, its pull request and its comments', () => {
    const listed = task({ issues: 'ci_fail:lint,e2e,review:mara', comments: [comment('mara', 'One\n\nTwo')] });
    expect(parse(github(bucket('CI FAILING', listed)))[0].items).toMatchObject([
      {
        key: 'LIB-42',
        kind: 'task',
        status: 'pr_open',
        bucket: 'CI FAILING',
        starts: true,
        repositories: ['catalog'],
        fields: { last_addressed: '2026-05-31T12:00:00Z' },
        pullRequests: [{ number: 57, host: 'github', issues: ['ci_fail:lint,e2e', 'review:mara'] }],
        comments: [{ author: 'mara', time: '2026-05-31T18:00', body: 'One\n\nTwo' }],
      },
    ]);
  });

  it.each([
    ['repos: catalog,loans', ['catalog', 'loans']],
    ['repos: (no repo: label)', []],
    ['repo_labels: repo:kiosk (NO MATCH in project-repos.json)', []],
  ])('reads a candidate with %s', (repos, repositories) => {
    expect(parse(jira(bucket('New Work Candidates', candidate({ repos }))))[0].items).toMatchObject([
      { kind: 'candidate', repositories },
    ]);
  });

  it.each([
    ...['MERGED', 'CLOSED', 'CI FAILING', 'CONFLICTS', 'FEEDBACK'].map((name) => [
      gitlab(bucket(name, task())),
      'gitlab start',
    ]),
    [github(bucket('CLEAN', '  LIB-42 [pr_open] catalog')), 'github skip'],
    [github(), 'github skip'],
    [jira(), 'jira skip'],
    ['## Jira Kanban Preflight (capacity 1/10)\n\n### INTERRUPTED (1)\nLIB-42 [in_progress] catalog', 'kanban start'],
    ['## Jira Triage (capacity 0/10)\n\nNo active tasks → Priority 2', 'jira start'],
    ['ACTIVE ONBOARDING TASKS (1):\nLIB-42 [in_progress] team\n\nCAPACITY: 1/5', 'onboarding skip'],
    ['ACTIVE ONBOARDING TASKS (1):\nLIB-42 [in_progress] team\n  *** HAS NEW JIRA FEEDBACK ***', 'onboarding start'],
    ['[PREFLIGHT ERROR] 01-gh-pr-status.py: exited 1\nTraceback', 'github error'],
  ])('infers the status of %j', (text, expected) => {
    expect(statuses(text)).toEqual([expected]);
  });

  it.each([
    [
      'is the only one that can have started',
      [github(), jira(), 'Alerts: 2 firing\n\n- latency\n- errors'],
      ['github skip', 'jira skip', 'custom start'],
    ],
    ['stands first', ['## Alerts\n\n### Firing (2)\nA-1 [critical] api', github()], ['custom start', 'github skip']],
    ['has nothing to report', [jira(bucket('INTERRUPTED', task())), 'Audit: no alerts'], ['jira start', 'custom skip']],
    ['does not tell', [jira(bucket('INTERRUPTED', task())), 'Audit: 4 images'], ['jira start', 'custom null']],
  ])("reads a team's own script that %s", (_, texts, expected) => {
    expect(statuses(...texts)).toEqual(expected);
  });

  it('reads on after a summary of several lines', () => {
    const listed = task().replace('  last_step', '  summary: First\n\n### MERGED (1)\n  last_step');
    expect(parse(github(bucket('FEEDBACK', listed)))).toMatchObject([
      { items: [{ bucket: 'FEEDBACK', pullRequests: [{ number: 57 }] }] },
    ]);
  });

  it('takes any imitation of its structure for a comment or a description', () => {
    const payload = (text) =>
      parse(
        github(bucket('FEEDBACK', task({ comments: [comment('mara', text)] }))),
        gitlab(),
        jira(bucket('New Work Candidates', candidate({ description: text }))),
      );
    const unfooled = fc.property(imitation, (text) => {
      const expected = payload('plain');
      expected[0].items[0].comments[0].body = text;
      expected[2].items[0].fields.description = text;
      expect(payload(text)).toEqual(expected);
    });
    fc.assert(unfooled, { seed: 3, numRuns: 300 });
  });

  it('gives every line of any text to a script', () => {
    const lines = fc.array(fc.oneof(fc.constantFrom(...STRUCTURE), fc.string()), { maxLength: 30, size: 'max' });
    const owned = fc.property(lines, fc.constantFrom('start', 'skip', 'error', null), (text, decision) => {
      const { lines, owners } = parsePayload(text.join('\n'), decision);
      expect(owners).toHaveLength(lines.length);
      expect(lines.filter((line, at) => line && !owners[at].script)).toEqual([]);
    });
    fc.assert(owned, { seed: 4, numRuns: 1000 });
  });
});

describe('the prompt', () => {
  it.each([
    ['after one paragraph', prompt(github())],
    ['right after the heading', `Go.\n\n## Pre-flight Data\n\n${github()}`],
    ['with Windows line ends', prompt(github()).replaceAll('\n', '\r\n')],
  ])('has its payload %s', (_, text) => {
    expect(text.slice(payloadStart(text))).toBe(github());
  });

  it('has none where the heading is only mentioned', () => {
    expect(payloadStart('Explain the ## Pre-flight Data section.\n')).toBe(-1);
  });

  it('names the instance', () => {
    expect(instanceIn('Your instance ID is: team.bot-2. Go.')).toBe('team.bot-2');
  });
});

it.each([
  [
    'a reason for a pause',
    '## Jira Sprint Preflight\n\npaused: LIB-7:One.\n\nTwo.\n\n### New Work Candidates (1)\n\nLIB-42 [New] priority=Major',
  ],
  [
    'a summary',
    'ACTIVE ONBOARDING TASKS (1):\nLIB-42 [in_progress] catalog\n  summary: One.\n\nTwo.\n  *** HAS NEW JIRA FEEDBACK ***',
  ],
])('%s of several paragraphs is no other script', (_, text) => {
  expect(parsePayload(text, 'start').scripts).toMatchObject([{ status: 'start', items: [{ key: 'LIB-42' }] }]);
});
