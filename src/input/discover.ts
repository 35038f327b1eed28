import type { Problem } from '../util/errors.ts';
import { addDashboard } from './dashboard/add.ts';
import { addLocal, addPipe, showPath } from './paths.ts';
import { attempt, type Search } from './search.ts';
import { createSelector, type Reason } from './select.ts';
import type { Source } from './source.ts';
import { createSpool } from './spool.ts';

export interface DiscoverOptions {
  include?: string[];
  exclude?: string[];
  /** What `-` reads. */
  stdin?: AsyncIterable<Uint8Array>;
  /** Sent to the origin of the first URL, and nowhere else. */
  headers?: Record<string, string>;
  /** Hears the stored size of the inputs, before they are read. */
  onSize?: (bytes: number) => void | Promise<void>;
}

export interface Discovery {
  sources: Source[];
  /** Of all sources, as stored. */
  size: number;
  problems: Problem[];
  notes: string[];
  /** Names of the files, folders and ZIP members (`a.zip!member`) that were found and not taken. */
  passedOver: string[];
  /** Frees what holds piped and downloaded input. The sources cannot be read afterwards. */
  close(): void;
}

export const isUrl = (input: string): boolean => /^https?:\/\//i.test(input);
const STDIN_NAMES = new Set(['-', '/dev/stdin', '/dev/fd/0']);

/** A URL's sign-in part, query and fragment can hold secrets, even where the URL is malformed. */
const showUrl = (url: string): string => url.replace(/\/\/.*@/s, '//').replace(/[?#].*/s, '');

function describePassedOver(passedOver: Map<string, Reason>): string[] {
  const groups = new Map<Reason, { count: number; example: string }>();
  for (const [name, reason] of passedOver) {
    const { count = 0, example = name } = groups.get(reason) ?? {};
    groups.set(reason, { count: count + 1, example });
  }
  const parts = [...groups].map(
    ([reason, { count, example }]) => `${example}${count > 1 ? ` and ${count - 1} more` : ''} (${reason})`,
  );
  return parts.length > 0 ? [`Passed over ${parts.join('; ')}.`] : [];
}

/** Turns what the user named into sources, in a fixed order and each once. An input that fails is a problem. */
export async function discover(inputs: string[], options: DiscoverOptions = {}): Promise<Discovery> {
  const search: Search = {
    sources: [],
    problems: [],
    notes: new Set(),
    passedOver: new Map(),
    seen: new Map(),
    select: await createSelector(options),
    spool: createSpool(),
  };
  const { sources, problems, passedOver } = search;
  const { stdin, headers = {} } = options;
  const names: string[] = [];

  for (const input of new Set(inputs.map((each) => (stdin && STDIN_NAMES.has(each) ? '-' : each)))) {
    const name = input === '-' ? 'stdin' : isUrl(input) ? showUrl(input) : showPath(input);
    names.push(name);
    await attempt(search, name, async () => {
      if (input === '-' && stdin) await addPipe(search, name, stdin);
      else if (isUrl(input)) await addDashboard(search, input, headers, inputs.find(isUrl) ?? input);
      else await addLocal(search, input);
    });
  }
  if (sources.length + problems.length === 0) {
    const cause = passedOver.size > 0 ? 'all that it holds was passed over' : 'it is empty';
    problems.push(...names.map((source) => ({ source, line: null, message: `nothing to read: ${cause}` })));
  }

  for (const { name } of sources) passedOver.delete(name);
  const notes = [...search.notes, ...describePassedOver(passedOver)];
  const size = sources.reduce((bytes, source) => bytes + source.size, 0);
  await options.onSize?.(size);
  return { sources, size, problems, notes, passedOver: [...passedOver.keys()], close: search.spool.close };
}
