import { repositoryName } from '../cycle/calls/intent.ts';
import type { Cycle } from '../cycle/cycle.ts';
import { shortId } from '../report/phrases.ts';
import { InputError } from '../util/errors.ts';
import { asTime, DAY, toIso } from '../util/time.ts';

/** Which cycles to report. A list matches any of its values, and all filters must match. */
export interface Filters {
  cycle?: string[];
  task?: string[];
  /** `151`, `storefront#151`, or a link. */
  pr?: (number | string)[];
  repo?: string[];
  instance?: string[];
  /** ISO dates or times, in UTC unless they say otherwise. A date means the whole day. */
  since?: string;
  until?: string;
}

function readBound(name: string, value: string | undefined, dayAdds: number): number | undefined {
  if (value === undefined) return undefined;
  const day = value.slice(0, 10);
  // `Date.parse` takes 31 February for 3 March.
  const time = toIso(asTime(day))?.startsWith(`${day}T`) ? asTime(value) : null;
  if (time === null) throw new InputError(`${name} must be a date or time such as 2026-08-03 or 2026-08-03T18:40`);
  return time + (value.length === 10 ? dayAdds : 0);
}

const PULL_REQUEST = /^(?:(.*?)(?:[#!]|(?:\/-)?\/(?:pull|merge_requests)\/))?([1-9]\d*)(?:[/?#].*)?$/;

function readPullRequest(value: number | string): (cycle: Cycle) => boolean {
  const [, where, number] = PULL_REQUEST.exec(`${value}`) ?? [];
  if (!number) throw new InputError('pr must be a number such as 151, or storefront#151, or a link');
  const wanted = where ? [repositoryName(where) ?? where] : [];
  return ({ pullRequests, repository }) =>
    pullRequests.includes(Number(number)) && (!repository || among(wanted, repositoryName(repository)));
}

const UUID_HEAD = /^[\da-f]{8}(?=-[\da-f]{4}-)/;

const among = (wanted: string[] | undefined, ...values: (string | undefined)[]): boolean =>
  !wanted?.length || wanted.some((each) => values.some((value) => value?.toLowerCase() === each.toLowerCase()));

export function createFilter(filters: Filters): (cycle: Cycle) => boolean {
  const since = readBound('since', filters.since, 0);
  const until = readBound('until', filters.until, DAY - 1);
  if ((since ?? -Infinity) > (until ?? Infinity)) throw new InputError('since is later than until');
  const pullRequests = filters.pr?.map(readPullRequest) ?? [];
  const repositories = filters.repo?.map((each) => repositoryName(each) ?? each);
  return (cycle) =>
    among(filters.cycle, cycle.id, cycle.sessionId, shortId(cycle.id), UUID_HEAD.exec(cycle.id)?.[0]) &&
    among(filters.task, cycle.task, ...cycle.otherTasks) &&
    among(filters.instance, cycle.instance) &&
    among(repositories, repositoryName(cycle.repository)) &&
    (pullRequests.length === 0 || pullRequests.some((matches) => matches(cycle))) &&
    (since === undefined || (cycle.startedAt ?? -Infinity) >= since) &&
    (until === undefined || (cycle.startedAt ?? Infinity) <= until);
}
