import { isLoopback } from '../../util/loopback.ts';
import { anyOf } from '../../util/patterns.ts';
import type { Act, Step } from '../cycle.ts';
import { intend, repositoryName, repositoryOfPath, ticketIn } from './intent.ts';
import { optionValue } from './shell.ts';

const GIT_READS = anyOf(
  '',
  /^(?:blame|cat-file|diff|diff-tree|grep|log|ls-files|ls-tree|reflog|rev-list|shortlog|show)$/,
  /^(?:branch|check-ignore|config|describe|for-each-ref|merge-base|remote|rev-parse|status)$/,
);

function cloneStep(args: string[]): Step {
  const at = args.findLastIndex((arg) => repositoryOfPath(arg));
  const source = args.slice(0, at).findLast((arg) => arg.includes('/'));
  return intend('read', 'git-remote', { repository: repositoryName(source), checkout: repositoryOfPath(args[at]) });
}

export function gitStep(args: string[], repository: string | undefined): Step {
  let at = 0;
  while (args[at]?.startsWith('-')) at += /^-[cC]$/.test(args[at] as string) ? 2 : 1;
  const verb = args[at] ?? '';
  const rest = args.slice(at + 1);
  const facts: Partial<Step> = { repository: repositoryOfPath(optionValue(args.slice(0, at), '-C')) ?? repository };
  if (GIT_READS.test(verb) || rest.includes('--dry-run')) return intend('read', 'files');
  if (verb === 'clone') return cloneStep(rest);
  if (/^(?:fetch|pull|ls-remote)$/.test(verb)) return intend('read', 'git-remote');
  if (verb === 'push') {
    const [remote = 'origin', refspec = ''] = rest.filter((arg) => arg[0] !== '-');
    if (rest.includes('--delete') || refspec[0] === ':') return intend('run', 'git push --delete');
    const branch = refspec.slice(refspec.indexOf(':') + 1).replace(/^\+|^refs\/heads\/|^HEAD$|^\$.*/, '');
    const checkout = remote === 'origin' ? facts.repository : undefined;
    return intend('push', 'git', { ...facts, checkout, branch, task: ticketIn(branch) });
  }
  if (verb === 'worktree' && rest[0] === 'add') {
    const folder = rest.find((arg) => arg.startsWith('../') || repositoryOfPath(arg));
    return intend('run', 'git worktree', { checkout: facts.repository, repository: repositoryName(folder) });
  }
  if (/^(?:commit|cherry-pick|revert)$/.test(verb)) return intend('commit', 'git', facts);
  if (/^(?:apply|am|mv|rm)$/.test(verb)) return intend('edit', 'files', facts);
  return intend('run', `git ${verb}`, {
    branch: verb === 'checkout' || verb === 'switch' ? optionValue(rest, '-b', '-B', '-c') : undefined,
  });
}

/** Writes to a code host's or a tracker's API, by path. The first match stands. */
const ENDPOINTS: [RegExp, Act][] = [
  [/\/(?:comments?|notes|replies|reviews|discussions)(?:\/[\w-]+)?$/, 'comment'],
  [/\/transitions$/, 'transition'],
  [/\/(?:pulls|merge_requests)$/, 'pr'],
  [/\/(?:pulls|merge_requests)\/\d/, 'pr-update'],
  [/\/issues?(?:\/|$)/, 'ticket'],
];

function endpointStep(url: string, writes: boolean, service: string, repository?: string): Step {
  const path = url.split('?', 1)[0] as string;
  const [, github, gitlab] = /(?:^|\/)repos\/[^/]+\/([^/]+)|(?:^|\/)projects\/([^/]+%2F[^/]+)/i.exec(path) ?? [];
  const act = writes ? (ENDPOINTS.find(([pattern]) => pattern.test(path))?.[1] ?? 'operate') : 'read';
  return intend(act, service, {
    repository: repositoryName(github ?? gitlab) ?? repository,
    pullRequest: Number(/\/(?:pulls|issues|merge_requests)\/(\d+)/.exec(path)?.[1]) || undefined,
    task: service === 'tracker' ? ticketIn(path) : undefined,
    state: path.endsWith('/merge') ? 'merged' : /[?&](?:head|source_branch)=/.test(url) ? 'own-pr' : undefined,
  });
}

function sendsData(args: string[], dataOption: RegExp): boolean {
  const method = optionValue(args, '-X', '--method', '--request');
  return method ? !/^(?:GET|HEAD)$/i.test(method) : !args.includes('-G') && args.some((arg) => dataOption.test(arg));
}

const HOST_VERBS: [RegExp, Act][] = [
  [/^(?:pr|mr) (?:create|new)$/, 'pr'],
  [/^(?:pr|mr|issue) (?:comment|note|review)$/, 'comment'],
  [/^(?:pr|mr) (?:edit|update|merge|close|reopen|ready|approve|rebase|update-branch)$/, 'pr-update'],
  [/^issue (?:create|edit|update|close|reopen)$/, 'ticket'],
  [/^(?:run (?:rerun|cancel)|workflow run|ci (?:retry|run|trigger)|release (?:create|upload))$/, 'operate'],
  [/^(?:pr checks|run (?:watch|view|list)|ci (?:status|view|get|list))$/, 'wait'],
];

/** `gh` and `glab`. */
export function hostStep(args: string[], directory: string | undefined): Step {
  if (args[0] === 'api') {
    const url = args.slice(1).find((arg) => /^(?:\/|https?:|graphql$|[\w-]+\/)/.test(arg)) ?? '';
    if (url !== 'graphql')
      return endpointStep(url, sendsData(args, /^(?:-[fF]|--(?:raw-)?field|--input)/), 'code-host', directory);
    const mutation = args.find((arg) => /\bmutation\b/.test(arg));
    const act =
      mutation &&
      (/createPullRequest\b/.test(mutation) ? 'pr' : /Comment|Reply/.test(mutation) ? 'comment' : 'pr-update');
    return intend(act || 'read', 'code-host');
  }
  const [noun, action, subject = ''] = /^(?:-R|--repo|--hostname)$/.test(args[0] ?? '') ? args.slice(2) : args;
  const verb = `${noun} ${action}`;
  if (verb === 'repo clone') return cloneStep(args);
  if (/^[pm]r checkout$/.test(verb)) return intend('read', 'git-remote');
  const byBranch = /^[pm]r view$/.test(verb)
    ? !/^\d|^http/.test(subject)
    : /^[pm]r list$/.test(verb) && optionValue(args, '-H', '--head', '--source-branch');
  return intend(HOST_VERBS.find(([pattern]) => pattern.test(verb))?.[1] ?? 'read', 'code-host', {
    repository: repositoryName(optionValue(args, '-R', '--repo')) ?? directory,
    pullRequest: (noun === 'pr' || noun === 'mr' ? Number(subject) : 0) || undefined,
    state: action === 'merge' ? 'merged' : byBranch ? 'own-pr' : undefined,
  });
}

const HOST = /^(?:https?:\/\/(?:[^/@]{1,200}@)?)?(\[[\d:]+\]|[\w.-]*)/;
const isOwnServer = (url: string): boolean => isLoopback(HOST.exec(url)?.[1] ?? '');

/** These take a question by POST. */
const QUERY = /\/_?(?:search|query|jql)\b/;
const MADE_UP = /\b(?:fake|demo|dummy|sample|mock|seed)|\/(?:test|debug)\b/i;

/** `curl` and `wget`. */
export function webStep(args: string[]): Step {
  const url = args.find((arg) => /^https?:\/\//.test(arg) || isOwnServer(arg) || /^\$\S*\//.test(arg)) ?? '';
  const writes = sendsData(args, /^(?:-d|--data|--json|-F|--form|--post-data)/) && !QUERY.test(url);
  if (/\/rest\/(?:api|agile)\//.test(url)) return endpointStep(url, writes, 'tracker');
  if (/\/repos\/|\/api\/v4\//.test(url)) return endpointStep(url, writes, 'code-host');
  if (writes && args.some((arg) => MADE_UP.test(arg === url ? url.replace(/^\w+:\/\/[^/]*/, '') : arg))) {
    return intend('seed', isOwnServer(url) ? 'loopback' : 'web');
  }
  if (isOwnServer(url)) return intend(writes ? 'run' : 'read', 'loopback');
  return intend(writes ? 'operate' : 'read', 'web');
}

/** The `jira` and `acli` command-line clients. */
export function trackerStep(args: string[]): Step {
  const verbs = args.slice(0, 3).join(' ');
  const act = /\b(?:move|transition)\b/.test(verbs) ? 'transition' : /\bcomment\b/.test(verbs) ? 'comment' : undefined;
  return intend(act ?? (/\b(?:create|edit|assign)\b/.test(verbs) ? 'ticket' : 'read'), 'tracker', {
    task: ticketIn(args.join(' ')),
  });
}
