import { InputError } from '../../util/errors.ts';

/** What a dashboard URL asks for. */
export interface Address {
  /** The API's root, with nothing of the URL but its origin and path. */
  api: URL;
  wants: 'cycles' | 'transcript' | 'costs';
  cycle?: string;
  /** The filters that the API knows. No other part of the query is sent on. */
  query: Record<string, string>;
  /** The URL's own user and password, as a header's value. */
  basicAuth?: string;
}

const API_PATH = /\/api(?:\/|$)/;
const PAGE_PATH = /\/(?:instances|cycles|cycle-runs|tasks|archived|costs|memories|search|viz|index\.html)(?:\/|$)/;
const ROW_FILTERS = ['task_id', 'instance_id', 'cycle_type'];
const COST_FILTERS = ['instance_id', 'limit', 'days', 'from', 'to'];

function read(url: URL): Address {
  // The dashboard keeps its route in the fragment: /#/instances/ID/cycles?cycle=N&task_id=T
  const route = new URL(url.hash.replace(/^#\/*/, '/'), url.origin);
  const parameters = new Map([...url.searchParams, ...route.searchParams].filter(([, value]) => value));
  const instance = /\/instances\/([^/]+)/.exec(route.pathname + url.pathname)?.[1];
  if (instance) parameters.set('instance_id', decodeURIComponent(instance));

  const [, cycle = parameters.get('cycle'), transcript] =
    /\/api\/cycle-runs\/(\d+)(\/transcript)?/.exec(url.pathname) ?? [];
  const wants = transcript ? 'transcript' : url.pathname.endsWith('/api/costs') ? 'costs' : 'cycles';
  const filters = wants === 'costs' ? COST_FILTERS : ROW_FILTERS;
  const root = url.pathname.split(API_PATH.test(url.pathname) ? API_PATH : PAGE_PATH)[0] ?? '';
  const signIn = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
  return {
    api: new URL(`${url.origin}${root.replace(/\/$/, '')}/api/`),
    wants,
    cycle,
    query: Object.fromEntries([...parameters].filter(([key]) => filters.includes(key))),
    basicAuth: signIn === ':' ? undefined : `Basic ${Buffer.from(signIn).toString('base64')}`,
  };
}

export function parseAddress(input: string): Address {
  try {
    return read(new URL(input));
  } catch {
    // The error would repeat the URL with any secret in it.
    throw new InputError('this is not a valid URL');
  }
}
