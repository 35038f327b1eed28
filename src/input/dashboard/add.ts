import { InputError } from '../../util/errors.ts';
import { count } from '../../util/words.ts';
import { attempt, type Search } from '../search.ts';
import { describeError } from '../system-error.ts';
import { type Address, parseAddress } from './address.ts';
import { get, NotFound } from './get.ts';
import { type GetPath, listRows } from './rows.ts';

const DOWNLOADS_AT_ONCE = 6;

interface Dashboard {
  search: Search;
  address: Address;
  get: GetPath;
  /** The name of a source that came from it. */
  nameOf(file: string): string;
}

function toHeaders(given: Record<string, string>, { basicAuth }: Address): Headers {
  try {
    const headers = new Headers(given);
    if (basicAuth && !headers.has('authorization')) headers.set('authorization', basicAuth);
    return headers;
  } catch {
    // The error would quote the value.
    throw new InputError('a header, token or cookie holds a character that HTTP does not allow');
  }
}

async function keep(search: Search, name: string, chunks: AsyncIterable<Buffer> | Buffer[]): Promise<void> {
  const kept = await search.spool.keep(chunks);
  if (kept.size > 0) search.sources.push({ name, named: true, ...kept });
}

/** Keeps the rows as JSONL, and says which of them have a transcript. */
async function addRows({ search, address, get, nameOf }: Dashboard): Promise<string[]> {
  const withTranscript: string[] = [];
  let matches = 0;
  async function* lines(): AsyncGenerator<Buffer> {
    for await (const [id, row] of listRows(get, address.query)) {
      if (address.cycle && address.cycle !== id) continue;
      matches++;
      const key = `${address.api}${id}`;
      if (!search.seen.has(key)) {
        search.seen.set(key, undefined);
        if (row.has_transcript !== false) withTranscript.push(id);
        yield Buffer.from(`${JSON.stringify(row)}\n`);
      }
      if (address.cycle) return;
    }
  }
  // A page that fails is named, and the pages before it are still reported.
  async function* linesSoFar(): AsyncGenerator<Buffer> {
    try {
      yield* lines();
    } catch (error) {
      if (matches === 0) throw error;
      const message = `only the first ${count(matches, 'row')} could be read: ${describeError(error)}`;
      search.problems.push({ source: nameOf('cycle-runs'), line: null, message });
    }
  }
  await keep(search, nameOf('cycle-runs'), linesSoFar());
  if (matches === 0)
    throw new InputError(address.cycle ? 'the dashboard has no such cycle' : 'the dashboard has no cycles that match');
  return withTranscript;
}

async function addTranscripts({ search, get, nameOf }: Dashboard, ids: string[]): Promise<void> {
  const wanted = ids.flatMap((id) => {
    const path = `cycle-${id}.jsonl`;
    const name = nameOf(path);
    const reason = search.select({ name, path, picked: true });
    if (reason) search.passedOver.set(name, reason);
    return reason ? [] : { id, name };
  });
  while (wanted.length > 0) {
    const batch = wanted.splice(0, DOWNLOADS_AT_ONCE);
    const answers = await Promise.all(
      batch.map(async ({ id, name }) => ({
        name,
        body: await get(`cycle-runs/${id}/transcript`).catch((error: Error) => error),
      })),
    );
    for (const { name, body } of answers) {
      await attempt(search, name, async () => {
        if (body instanceof NotFound) throw new InputError('the dashboard has no transcript for this cycle');
        if (body instanceof Error) throw body;
        if (body.length === 0) throw new InputError('the dashboard answered with an empty transcript');
        await keep(search, name, [body]);
      });
    }
    if (wanted.length > 0 && answers.every(({ body }) => body instanceof Error && !(body instanceof NotFound))) {
      throw new InputError(
        `${batch.length} downloads failed together, so the last ${wanted.length} transcripts were not tried`,
      );
    }
  }
}

/** Downloads what a dashboard URL names, with GET alone. `headers` are meant for the origin of `headersFor`. */
export async function addDashboard(
  search: Search,
  url: string,
  headers: Record<string, string>,
  headersFor: string,
): Promise<void> {
  const address = parseAddress(url);
  const { api, wants, cycle, query } = address;
  const isTheirOrigin = URL.canParse(headersFor) && new URL(headersFor).origin === api.origin;
  if (!isTheirOrigin && Object.keys(headers).length > 0)
    search.notes.add('Credentials went only to the origin of the first URL.');
  const sent = toHeaders(isTheirOrigin ? headers : {}, address);
  const dashboard: Dashboard = {
    search,
    address,
    get: (path, parameters) =>
      get(new URL(parameters ? `${path}?${new URLSearchParams(parameters)}` : path, api), sent),
    nameOf: (file) => `${api.host}/${file}`,
  };
  if (wants === 'costs') await keep(search, dashboard.nameOf('costs'), [await dashboard.get('costs', query)]);
  else await addTranscripts(dashboard, wants === 'transcript' && cycle ? [cycle] : await addRows(dashboard));
}
