import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { get } from '../../src/input/dashboard/get.ts';
import { discover } from '../../src/input/discover.ts';
import { itemsOf, textOf, zstdOf } from './helpers.js';

const SECRET = ['open', 'sesame', 41].join('-');
const headers = { authorization: `Bearer ${SECRET}` };

async function serve(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handle(new URL(request.url, 'http://localhost'), response, requests.length);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

const rowOf = (id) => ({ id, task_id: id % 2 ? 7 : null, instance_id: `bot ${id % 3}`, has_transcript: id <= 3 });
const rowsUpTo = (count) => Array.from({ length: count }, (_, index) => rowOf(count - index));

/** The documented API over `rows`, newest first. */
const api = (rows) => (url, response) => {
  const id = /\/api\/cycle-runs\/(\d+)\/transcript$/.exec(url.pathname)?.[1];
  if (id) return response.end(zstdOf(`{"cycle":${id}}\n`));
  if (!url.pathname.endsWith('/api/cycle-runs')) return response.writeHead(404).end();
  const { limit, offset, ...filters } = Object.fromEntries(url.searchParams);
  const all = rows.filter((row) =>
    Object.entries(filters).every(([key, value]) => String(row[key] ?? 'none') === value),
  );
  response.end(JSON.stringify({ items: all.slice(Number(offset)).slice(0, Number(limit)), total: all.length }));
};

const idsIn = async ({ sources }) => (await itemsOf(sources[0])).records.map(([, row]) => row.id);
const messagesOf = ({ problems }) => problems.map(({ message }) => message);

test('every row comes once while new ones arrive, with the transcripts that exist', async () => {
  const rows = rowsUpTo(250);
  const { origin, requests } = await serve((url, response) => {
    api(rows)(url, response);
    rows.unshift(rowOf(rows.length + 1));
  });
  const found = await discover([origin]);
  expect(await idsIn(found)).toEqual(rowsUpTo(250).map(({ id }) => id));
  expect(found.sources.slice(1).map(({ name }) => name.split('/').at(-1))).toEqual([
    'cycle-3.jsonl',
    'cycle-2.jsonl',
    'cycle-1.jsonl',
  ]);
  expect(await textOf(found.sources[1])).toBe('{"cycle":3}\n');
  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(['GET']));
});

test.each([
  ['/#/cycles?cycle=3&task_id=7', [3]],
  ['/cycles?task_id=7', [5, 3, 1]],
  ['/?task_id=none', [6, 4, 2]],
  ['/behind/proxy/#/instances/bot%201/cycles', [4, 1]],
  ['/api/cycle-runs?instance_id=bot+2&limit=1', [5, 2]],
])('%s', async (path, ids) => {
  const { origin } = await serve(api(rowsUpTo(6)));
  expect(await idsIn(await discover([origin + path]))).toEqual(ids);
});

test("a transcript's own URL gives just that", async () => {
  const { origin } = await serve(api([]));
  const { sources } = await discover([`${origin}/api/cycle-runs/9/transcript?decompress=true`]);
  expect(await Promise.all(sources.map(textOf))).toEqual(['{"cycle":9}\n']);
});

test('a page that fails is named, and the rows before it are kept', async () => {
  const { origin } = await serve((url, response) =>
    url.searchParams.get('offset') === '100' ? response.writeHead(400).end() : api(rowsUpTo(150))(url, response),
  );
  const found = await discover([origin]);
  expect(await idsIn(found)).toHaveLength(100);
  expect(messagesOf(found)).toEqual(['only the first 100 rows could be read: the dashboard answered HTTP 400']);
});

test('an empty transcript is named', async () => {
  const { origin } = await serve((url, response) =>
    url.pathname.endsWith('/transcript') ? response.end() : api(rowsUpTo(1))(url, response),
  );
  expect(messagesOf(await discover([origin]))).toEqual(['the dashboard answered with an empty transcript']);
});

describe('credentials', () => {
  test('follow a redirect within the origin', async () => {
    const { origin, requests } = await serve((url, response) =>
      url.pathname.startsWith('/v2')
        ? api(rowsUpTo(1))(url, response)
        : response.writeHead(307, { location: `/v2${url.pathname}${url.search}` }).end(),
    );
    expect(await idsIn(await discover([origin], { headers }))).toEqual([1]);
    expect(requests.map((each) => each.headers.authorization)).toEqual(Array(4).fill(headers.authorization));
  });

  test('reach no other origin, by a redirect or as a second input', async () => {
    const other = await serve(api(rowsUpTo(1)));
    const { origin } = await serve((_, response) =>
      response.writeHead(302, { location: `${other.origin}/?s=${SECRET}` }).end(),
    );
    const found = await discover([origin], { headers });
    expect(messagesOf(found)).toEqual([expect.stringContaining('another origin')]);
    expect(JSON.stringify(found)).not.toContain(SECRET);
    expect(other.requests).toEqual([]);
    await discover([origin, other.origin], { headers });
    expect(other.requests.map((each) => each.headers.authorization)).toEqual([undefined, undefined]);
  });

  test('are in no name or message', async () => {
    const { origin, requests } = await serve((_, response) => response.writeHead(401).end(SECRET));
    const url = `${origin.replace('//', `//me:${SECRET}@`)}/?token=${SECRET}`;
    const results = [await discover([url]), await discover([origin], { headers: { cookie: `${SECRET}\nx` } })];
    expect(results.flatMap(messagesOf)).toEqual([
      expect.stringContaining('sign-in'),
      expect.stringContaining('HTTP does not allow'),
    ]);
    expect(JSON.stringify(results)).not.toContain(SECRET);
    expect(requests[0].url).not.toContain(SECRET);
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa(`me:${SECRET}`)}`);
  });
});

describe('failures', () => {
  test.each([
    ['HTML page', (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>')],
    ['HTTP 503, 3 times running', (_, response) => response.writeHead(503).end()],
    ['could not be reached', (_, response) => response.destroy()],
    ['not a page of cycle runs', (_, response) => response.end('{}')],
    ['same rows', (_, response) => response.end('{"items":[{"id":1}],"total":99}')],
    ['in a loop', (_, response) => response.writeHead(302, { location: '/login' }).end()],
    ['no cycles that match', api([])],
  ])('%s', async (message, handle) => {
    expect(messagesOf(await discover([(await serve(handle)).origin]))).toEqual([expect.stringContaining(message)]);
  });

  test('one that passes is tried again', async () => {
    const { origin } = await serve((url, response, count) =>
      count === 1 ? response.writeHead(502).end() : api(rowsUpTo(1))(url, response),
    );
    expect(await idsIn(await discover([origin]))).toEqual([1]);
  });

  test('a missing transcript is named and the rest go on', async () => {
    const { origin } = await serve((url, response) =>
      url.pathname.includes('/2/') ? response.writeHead(404).end() : api(rowsUpTo(3))(url, response),
    );
    const found = await discover([origin]);
    expect(found.problems).toMatchObject([
      { source: expect.stringContaining('cycle-2'), message: expect.stringContaining('no transcript') },
    ]);
    expect(found.sources).toHaveLength(3);
  });

  test('silence times out', async () => {
    const { origin } = await serve((_, response) => response.write('{'));
    await expect(get(new URL(origin), new Headers(), 100)).rejects.toThrow('timed out');
  });
});
