// Made-up preflight payloads, as Řehoř's scripts print them. Sessions start on 2026-06-01.

export const KEY = 'LIB-42';
export const REPO = 'catalog';

const indent = (text, width) => text.replace(/^/gm, ' '.repeat(width));
const lines = (...parts) => parts.flat().filter(Boolean).join('\n');

/** By default it is newer than a task's `last_addressed`. */
export const comment = (author, body, time = '2026-05-31T18:00') => `    [${time}] ${author}:\n${indent(body, 6)}`;

/** `issues: null` gives a task with no PR. `on` is `github`, `gitlab` or `jira`, and says whose comments they are. */
export function task(options = {}) {
  const { key = KEY, repo = REPO, status = 'pr_open', lastStep = 'pr_opened', on = 'github', number = 57 } = options;
  const { title = 'Search ignores accents', lastAddressed = '2026-05-31T12:00:00Z' } = options;
  const { issues = on === 'jira' ? null : 'clean', state = on === 'gitlab' ? 'OPENED' : 'OPEN', comments } = options;
  const change = on === 'gitlab' ? `MR ${repo}!${number} (gitlab)` : `PR ${repo}#${number} (github)`;
  const label = { github: 'pr_comments', gitlab: 'mr_notes', jira: 'jira_comments' }[on];
  return lines(
    `${key} [${status}] ${repo}`,
    `  title: ${title}`,
    lastStep && `  last_step: ${lastStep}`,
    lastAddressed && `  last_addressed: ${lastAddressed}`,
    issues && `  ${change} state=${state} [${issues}]`,
    comments?.length === 0 && `  ${label}: (none since last_addressed)`,
    comments?.length && [`  ${label} (${comments.length}, newest first):`, ...comments],
  );
}

export const candidate = ({ key = KEY, repos = `repos: ${REPO}`, description = 'Fold accents in queries.' } = {}) =>
  lines(
    `${key} [New] priority=Major type=Bug`,
    '  title: Search ignores accents',
    `  ${repos}`,
    '  description:',
    indent(description, 4),
  );

export const bucket = (name, ...items) => `### ${name} (${items.length})\n${items.join('\n\n')}\n`;

export const github = (...buckets) =>
  buckets.length
    ? ['## GH PR Status (1 PRs checked)\n', ...buckets].join('\n')
    : 'GH PR status: no active tasks (capacity 0/10)';

export const gitlab = (...buckets) =>
  buckets.length
    ? ['## GL MR Status (1 MRs checked)\n', ...buckets].join('\n')
    : 'GL MR status: no GL MRs to check (1 active tasks)';

export const jira = (...buckets) =>
  [
    '## Jira Sprint Preflight (capacity 1/10)\n',
    ...(buckets.length ? buckets : ['No eligible work candidates in sprint/backlog']),
  ].join('\n');

/** The runner's prompt around the scripts' texts. */
export const prompt = (...scripts) =>
  [
    'Your primary label is: library-ai. Your instance ID is: library-bot. Follow CLAUDE.md.',
    '## Pre-flight Data',
    'The following data was gathered by pre-flight scripts.',
    ...scripts,
  ].join('\n\n');

export const onGithub = (name, ...tasks) => prompt(github(bucket(name, ...tasks)), gitlab(), jira());
export const onGitlab = (name, ...tasks) => prompt(github(), gitlab(bucket(name, ...tasks)), jira());
export const onJira = (name, ...items) => prompt(github(), gitlab(), jira(bucket(name, ...items)));

export const newTicket = (options) => onJira('New Work Candidates', candidate(options));
export const feedback = (...comments) => onGithub('FEEDBACK', task({ comments }));
export const failingCi = (options) => onGithub('CI FAILING', task({ issues: 'ci_fail:e2e', ...options }));
export const merged = () => onGithub('MERGED', task({ state: 'MERGED', issues: 'merged' }));

/** The dashboard's row for a cycle whose scripts all skipped. */
export const orphanRow = (scripts, more) => ({
  id: 7,
  task_id: null,
  cycle_type: 'idle',
  instance_id: 'library-bot',
  started_at: '2026-06-01T00:00:00+00:00',
  finished_at: '2026-06-01T00:00:00+00:00',
  tool_calls: 0,
  tokens_used: 0,
  progress: { summary: scripts.join('\n\n').slice(0, 2000) },
  input_prompt: scripts.join('\n\n'),
  has_transcript: false,
  ...more,
});
