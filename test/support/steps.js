// The usual steps of a Řehoř session.
import { KEY, REPO } from './payload.js';
import { at, bash, call, session } from './session.js';

export const memoryTool = (name, input, result = { id: 1 }, isError = false) =>
  call(`mcp__bot-memory__${name}`, input, result, isError);

export const jiraTool = (name, input, result = { message: 'ok' }, isError = false) =>
  call(`mcp__mcp-atlassian__jira_${name}`, { issue_key: KEY, ...input }, result, isError);

export const status = (state, message = 'Cycle complete') => memoryTool('bot_status_update', { state, message });
export const taskUpdate = (input, ...result) => memoryTool('task_update', { external_key: KEY, ...input }, ...result);
export const transition = (...result) => jiraTool('transition_issue', { transition_id: '31' }, ...result);
export const ticketComment = (body = 'The PR is open.', ...result) => jiraTool('add_comment', { body }, ...result);

export const pathIn = (repo = REPO, file = 'src/search.ts') => `/home/bot/app/repos/${repo}/${file}`;
export const readFile = (path = pathIn(), text = '1\texport {};') => call('Read', { file_path: path }, text);
export const edit = (path = pathIn(), from = 'query', to = 'fold(query)') =>
  call('Edit', { file_path: path, old_string: from, new_string: to }, `The file ${path} has been updated.`);

export const claim = [
  jiraTool('transition_issue', { transition_id: '21' }),
  memoryTool('task_add', { external_key: KEY, repo: REPO, branch: `bot/${KEY}`, status: 'in_progress' }),
];
export const testsPass = bash('npm test', 'Tests: 12 passed, 12 total');
export const testsFail = bash('npm test', 'FAIL src/search.test.ts\nTests: 1 failed, 11 passed, 12 total', 1);
export const commit = bash('git commit -am "fix: fold accents"', `[bot/${KEY} 5d1e0aa] fix: fold accents`);
export const push = bash(`git push origin bot/${KEY}`, ` * [new branch]      bot/${KEY} -> bot/${KEY}`);
export const openPr = bash(`gh api repos/acme/${REPO}/pulls -X POST -f title="Fold accents"`, '{"number": 57}');
export const trackPr = taskUpdate({ status: 'pr_open', metadata: { last_step: 'pr_opened' } });
export const markAddressed = taskUpdate({ last_addressed: at(0) });

/** A change that is tested and committed, and the three steps that follow a new PR. */
export const change = [edit(), testsPass, commit];
export const paperwork = [trackPr, transition(), ticketComment()];

/** A session that reports working, takes the steps, reports idle and closes with `words`. */
export const cycle = (prompt, steps, words = 'Cycle complete.', options = {}) =>
  session(prompt, [status('working', 'Starting cycle'), steps, status('idle'), words], options);
