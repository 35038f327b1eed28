import { asId, asObject, asString, type JsonObject, parseJson } from '../../util/json.ts';
import { memoizeByText } from '../../util/memoize.ts';
import type { Act, Step } from '../cycle.ts';
import { intend, otherService, repositoryName, ticketIn } from './intent.ts';
import { insertsRows } from './programs.ts';
import type { Workflow } from './workflow.ts';

/** Tools that no workflow names, told by their words. The first match stands. */
const BY_WORDS: [RegExp, Act][] = [
  [/(?:^|_)(?:get|list|search|read|check|load|fetch|view|find|query|download|lookup|describe|show)(?:_|$)/, 'read'],
  [/^(?:report_status|status_update|set_agent_status)$/, 'status'],
  [/notify|progress|journal|thought/, 'note'],
  [/comment|reply|_note$|(?:create|submit)_\w*review/, 'comment'],
  [/transition/, 'transition'],
  [/(?:create|open)_(?:pull_request|merge_request|pr|mr)$/, 'pr'],
  [/pull_request|merge_request|_(?:pr|mr)$/, 'pr-update'],
  [/issue|ticket|^jira_/, 'ticket'],
  [/(?:^|_)tasks?(?:_|$)/, 'task'],
  [/memor/, 'memory'],
  [/^push_files$|_or_update_file$/, 'push'],
  [/(?:^|_)(?:create|update|add|delete|remove|post|send|set|write|merge|close|rerun|retry|deploy)(?:_|$)/, 'operate'],
];

/** `mcp__server__tool` is `tool`. */
export const shortName = (name: string): string =>
  name.slice(name.startsWith('mcp__') ? name.lastIndexOf('__') + 2 : 0);

const serviceOf = memoizeByText((name) => {
  if (/jira|atlassian|linear|ticket/i.test(name)) return 'tracker';
  if (/github|gitlab|pull_request|merge_request/i.test(name)) return 'code-host';
  if (/memory|progress|slack/.test(shortName(name))) return 'memory';
  return otherService(/^mcp__(.+)__/.exec(name)?.[1] ?? '');
});

function actsOf(name: string, input: JsonObject, workflow: Workflow): Act[] {
  const short = shortName(name);
  const named = workflow.get(name) ?? workflow.get(short);
  if (named) return named;
  if (insertsRows(asString(input.sql ?? input.query) ?? '') && /sql|db|database|postgres/i.test(name)) return ['seed'];
  const words = short.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toLowerCase();
  const act = BY_WORDS.find(([pattern]) => pattern.test(words))?.[1] ?? 'run';
  const fields = asObject(typeof input.fields === 'string' ? parseJson(input.fields) : input.fields);
  const movesTicket = act === 'ticket' && /update/.test(words) && (input.state ?? fields.status);
  if (act === 'transition' && input.comment) return [act, 'comment'];
  return [movesTicket ? 'transition' : act];
}

/** What a call of an MCP tool, or of any tool that its producer does not explain, tries to do. */
export function toolSteps(name: string, input: JsonObject, workflow: Workflow): Step[] {
  const short = shortName(name);
  const key = input.external_key ?? input.jira_key ?? input.issue_key ?? input.issueIdOrKey ?? input.ticket;
  const facts: Partial<Step> = {
    task: asString(key) ?? ticketIn(asString(input.issueId ?? input.id ?? input.key)),
    repository: repositoryName(asString(input.repo ?? input.repository ?? input.project_id)),
    state: short === 'task_remove' ? 'archived' : asString(input.state ?? input.status),
    branch: asString(input.branch),
    pullRequest: Number(asId(input.pull_number ?? input.pullNumber ?? input.merge_request_iid)) || undefined,
  };
  if (short === 'task_add') facts.state ??= 'in_progress';
  return actsOf(name, input, workflow).map((act) => intend(act, serviceOf(name), facts));
}
