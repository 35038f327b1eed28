// A dashboard on loopback, with a transcript for each row.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { demoCycle, runnerRows } from './corpus.js';

export async function startDashboard(cycles) {
  const rows = runnerRows(cycles).map((row) => ({ ...row, has_transcript: true }));
  const transcripts = rows.map((_, index) => demoCycle(index));
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const id = /(\d+)\/transcript$/.exec(pathname)?.[1];
    const [limit, offset] = ['limit', 'offset'].map((name) => Number(searchParams.get(name)));
    const page = { items: rows.toReversed().slice(offset, offset + limit), total: rows.length, limit, offset };
    response.end(id ? transcripts[id - 1] : JSON.stringify(page));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}
