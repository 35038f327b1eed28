import { describe, expect, it } from 'vitest';
import { cycle, newTicket, readFile, session, status, verdict } from '../support.js';

describe('no-tool-call', () => {
  it.each([
    ['status reports alone', cycle(newTicket(), [], 'I will start on LIB-42.')],
    ['words alone', session(newTicket(), ['I would first read the ticket.'])],
    ['a call that is only written out', session(newTicket(), ['<invoke name="Bash">git status</invoke>'])],
    ['a working status without a preflight', session('Work on the queue.', [status('working'), 'On it.'])],
  ])('finds %s', async (_, records) => {
    expect(await verdict(records)).toEqual(['no-tool-call']);
  });

  it('holds an event log to it only once the runner has logged a tool', async () => {
    const usage = { type: 'usage', input: 900, output: 40 };
    const spent = [usage, { type: 'end', status: 'succeeded' }].map((record) => ({ cycle: 2, ...record }));
    expect(await verdict(spent)).toEqual([]);
    expect(
      await verdict([
        { cycle: 1, type: 'tool', name: 'look' },
        { cycle: 1, type: 'end', status: 'succeeded' },
        ...spent,
      ]),
    ).toEqual(['no-tool-call']);
  });

  it.each([
    ['a plain question', session('What is a monad?', ['A way to chain steps.'])],
    ['one read', cycle('Look at the search.', readFile())],
  ])('is quiet on %s', async (_, records) => {
    expect(await verdict(records)).toEqual([]);
  });
});
