import { repositoryName } from '../cycle/calls/intent.ts';
import type { Cycle } from '../cycle/cycle.ts';
import { shortId } from '../report/phrases.ts';
import { InputError } from '../util/errors.ts';
import { asTime, DAY } from '../util/time.ts';

/** Which cycles to report. A list matches any of its values, and all filters must match. */
export interface Filters {
  cycle?: string[];
  task?: string[];
  pr?: number[];
  repo?: string[];
  instance?: string[];
  /** ISO dates or times, in UTC unless they say otherwise. A date means the whole day. */
  since?: string;
  until?: string;
}

function readBound(name: string, value: string | undefined, dayAdds: number): number | undefined {
  if (value === undefined) return undefined;
  const time = /^\d{4}-\d\d-\d\d(?:[T ]|$)/.test(value) ? asTime(value) : null;
  if (time === null) throw new InputError(`${name} must be a date or time such as 2026-08-03 or 2026-08-03T18:40`);
  return time + (value.length === 10 ? dayAdds : 0);
}

const UUID_HEAD = /^[\da-f]{8}(?=-[\da-f]{4}-)/;

const among = (wanted: string[] | undefined, ...values: (string | undefined)[]): boolean =>
  !wanted?.length || wanted.some((each) => values.some((value) => value?.toLowerCase() === each.toLowerCase()));

export function createFilter(filters: Filters): (cycle: Cycle) => boolean {
  const since = readBound('since', filters.since, 0);
  const until = readBound('until', filters.until, DAY - 1);
  const repositories = filters.repo?.map((each) => repositoryName(each) ?? each);
  return (cycle) =>
    among(filters.cycle, cycle.id, cycle.sessionId, shortId(cycle.id), UUID_HEAD.exec(cycle.id)?.[0]) &&
    among(filters.task, cycle.task, ...cycle.otherTasks) &&
    among(filters.instance, cycle.instance) &&
    among(repositories, repositoryName(cycle.repository)) &&
    (!filters.pr?.length || filters.pr.some((number) => cycle.pullRequests.includes(number))) &&
    (since === undefined || (cycle.startedAt ?? -Infinity) >= since) &&
    (until === undefined || (cycle.startedAt ?? Infinity) <= until);
}
