import { describe, expect, it } from 'vitest';
import {
  call,
  change,
  claim,
  failingCi,
  findingsOf,
  newTicket,
  openPr,
  push,
  readFile,
  session,
  status,
  system,
  user,
  verdict,
} from '../support.js';

const hanging = call('Bash', { command: 'npm run dev' }, null);

describe('unfinished', () => {
  it.each([
    ['a call with no result', newTicket(), [claim, hanging]],
    ['a result with no answer', newTicket(), [claim, change]],
    ['a stop before the paperwork', newTicket(), [claim, change, push, openPr]],
    ['a stop while it only looked', failingCi(), [status('working'), readFile()]],
    ['a prompt with no answer', newTicket(), []],
  ])('finds %s, and nothing that follows from it', async (_, payload, steps) => {
    expect(await verdict(session(payload, steps))).toEqual(['unfinished/cut-off']);
  });

  it('only notes it of a session that no runner manages', async () => {
    expect(await findingsOf('unfinished')(session('Fix it.', [hanging]))).toMatchObject([{ severity: 'info' }]);
  });

  it.each([
    ['records after the last words', [readFile(), 'Done.', system('turn_duration', { durationMs: 9 })]],
    ['an interruption', [hanging, user('[Request interrupted by user for tool use]')]],
    [
      'a local command after the end',
      ['Done.', user('<command-name>/exit</command-name>'), user('<local-command-stdout>Bye</local-command-stdout>')],
    ],
  ])('is quiet on %s', async (_, steps) => {
    expect(await findingsOf('unfinished')(session('Fix it.', steps, { entrypoint: 'cli' }))).toEqual([]);
  });
});
