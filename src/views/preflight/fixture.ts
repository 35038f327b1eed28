import type { Decision } from '../../formats/event.ts';
import type { Screen } from '../../pipeline/screen.ts';
import { openRequest } from '../../preflight/feedback.ts';
import type { Comment, Item, Script } from '../../preflight/model.ts';
import { itemsOf, type Trigger, waitingTrigger } from '../../preflight/triggers.ts';
import { shorten } from '../../util/printable.ts';
import { expectedDecision } from '../expected.ts';
import type { Focus } from '../focus.ts';
import { createTicketFilter, ownTickets } from '../tickets.ts';

/** A task as the memory server returns it. */
export interface FixtureTask {
  external_key: string;
  status: string;
  repo?: string;
  last_addressed?: string;
  metadata: { last_step?: string; prs?: { repo: string; number: number; host: string }[] };
}

/** A ticket that is not yet a task, as the Jira scripts hold it. */
export interface FixtureCandidate {
  key: string;
  status: string;
  priority?: string;
  type?: string;
  labels: string[];
  repos: string[];
}

/** The least that reproduces a decision, in the field names of Řehoř's scripts. All of it is already redacted. */
export interface Fixture {
  cycle: string;
  script: string | null;
  observed: Decision | null;
  /** Null where a script failed, since nothing shows what it would have found. */
  expected: Decision | null;
  task: FixtureTask | FixtureCandidate | null;
  pr: { repo: string; num: number; host: string; state: string; issues: string[] } | null;
  /** Oldest first. The author is `a` on a pull request and `author` on a ticket; `t` is the time and `b` the body. */
  comments: { a?: string; author?: string; t: string; b: string }[];
  /** What the script printed, where it lists no item: a team's own text, or an error. */
  content?: string;
}

const MOST_COMMENTS = 4;
const BODY_LENGTH = 200;
const CONTENT_LENGTH = 1000;
const NAME_LENGTH = 200;

type Say = (text: string, length?: number) => string;

/** The script whose result the decision rests on, with the item that it rests on. */
function deciderOf(focus: Focus): Partial<Trigger> {
  const { cycle, observed, settings } = focus;
  const [worst] = observed.get(cycle) ?? [];
  const withStatus = (status: Decision): Script | undefined => cycle.scripts.find((script) => script.status === status);
  if (worst?.rule === 'preflight-error') return { script: withStatus('error') };
  const waiting = worst?.rule === 'missed-feedback' ? waitingTrigger(cycle, settings.workflow?.bots) : undefined;
  const own = ownTickets(focus).flatMap((key) => itemsOf(cycle.scripts).filter(({ item }) => item.key === key));
  const starter = withStatus('start') ?? cycle.scripts.find(({ status }) => status === null);
  return (
    waiting ??
    own.find(({ item }) => item.starts) ??
    (starter ? { script: starter } : (own[0] ?? { script: cycle.scripts[0] }))
  );
}

function taskOf({ kind, key, status, fields, repositories, pullRequests, text }: Item, say: Say): Fixture['task'] {
  const optional = (value: string | undefined): string | undefined => value && say(value);
  if (kind === 'candidate') {
    const labels = `${fields.labels ?? ''},${fields.repo_labels?.replace(/ \(.*/, '') ?? ''}`.split(',');
    return {
      key: say(key),
      status: say(status),
      priority: optional(/priority=(.+?)(?: type=|$)/.exec(text)?.[1]),
      type: optional(/ type=(.+)/.exec(text)?.[1]),
      labels: [...new Set(labels.map((label) => label.trim()))].filter(Boolean).map((label) => say(label)),
      repos: repositories.map((name) => say(name)),
    };
  }
  const prs = pullRequests.map(({ repository, number, host }) => ({ repo: say(repository), number, host: say(host) }));
  return {
    external_key: say(key),
    status: say(status),
    repo: optional(repositories[0]),
    last_addressed: optional(fields.last_addressed),
    metadata: { last_step: optional(fields.last_step), prs: prs.length > 0 ? prs : undefined },
  };
}

function pullOf({ pullRequests }: Item, say: Say): Fixture['pr'] {
  const pull = pullRequests.find(({ issues }) => issues.join() !== 'clean') ?? pullRequests[0];
  if (!pull) return null;
  const issues = pull.issues.filter((issue) => issue !== 'clean').map((issue) => say(issue));
  return { repo: say(pull.repository), num: pull.number, host: say(pull.host), state: say(pull.state), issues };
}

/** The newest comments, and among them the request that is still open. */
function commentsOf(item: Item, bots: string[] | undefined, say: Say): Fixture['comments'] {
  const kept = [...new Set([openRequest(item, bots) ?? [], item.comments].flat())].slice(0, MOST_COMMENTS);
  const toRecord = ({ list, author, time, body }: Comment): Fixture['comments'][number] => ({
    [/^[pm]r_/.test(list) ? 'a' : 'author']: say(author),
    t: say(time),
    b: say(body, BODY_LENGTH),
  });
  return item.comments
    .filter((comment) => kept.includes(comment))
    .reverse()
    .map(toRecord);
}

export function fixtureOf(focus: Focus, remarks: Map<Script, string>, screen: Screen): Fixture {
  const { cycle, settings } = focus;
  const { script, item } = deciderOf(focus);
  const tickets = createTicketFilter(focus, screen);
  const say: Say = (text, length = NAME_LENGTH) => shorten(tickets.unnamed(screen.text(text)), length);
  const hasFailed = script?.status === 'error';
  const content = script && !item ? tickets.without(screen.text(remarks.get(script) ?? '')) : '';
  return {
    cycle: screen.path(cycle.id),
    script: script ? say(script.name) : null,
    observed: hasFailed ? 'error' : cycle.decision,
    expected: hasFailed ? (settings.expect ?? null) : expectedDecision(focus),
    task: item ? taskOf(item, say) : null,
    pr: item ? pullOf(item, say) : null,
    comments: item ? commentsOf(item, settings.workflow?.bots, say) : [],
    ...(content && { content: shorten(content, CONTENT_LENGTH) }),
  };
}
