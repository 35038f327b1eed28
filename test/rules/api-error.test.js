import { describe, expect, it } from 'vitest';
import {
  apiError,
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
  streamJson,
  system,
  user,
  verdict,
} from '../support.js';

const retry = (retryAttempt) =>
  system('api_error', { level: 'error', error: { status: 529 }, retryAttempt, maxRetries: 10 });
const rules = async (records) => (await verdict(records)).map((each) => each.split('/')[0]);

describe('api-error', () => {
  it.each([
    [
      'an overload',
      [claim, retry(1), retry(2), apiError('API Error: 529 {"type":"overloaded_error"}', 'server_error')],
    ],
    ['a usage limit', [apiError("You've hit your limit · resets 3pm", 'rate_limit')]],
    ['a bad key', [apiError('Invalid API key · Please run /login', 'authentication_failed')]],
    ['a full context', [claim, readFile(), apiError('Prompt is too long', 'invalid_request')]],
    ['an error before the paperwork', [claim, change, push, openPr, apiError('API Error: Connection error.')]],
  ])('finds %s, and nothing that follows from it', async (_, steps) => {
    expect(await rules(session(newTicket(), steps))).toEqual(['api-error']);
  });

  it('is no false start', async () => {
    expect(await rules(session(failingCi(), [status('working'), readFile(), apiError('API Error: 500')]))).toEqual([
      'api-error',
    ]);
  });

  it('believes the error flag of a result that says success', async () => {
    const records = streamJson(session('Fix it.', [apiError('API Error: 500')]), {
      is_error: true,
      result: 'API Error: 500',
    });
    expect(await rules(records)).toEqual(['api-error']);
  });

  it('only notes retries that recovered', async () => {
    expect(await findingsOf('api-error')(session('Fix it.', [retry(1), 'Done.']))).toMatchObject([
      { severity: 'info' },
    ]);
  });

  it.each([
    ['an error that the session got past', [apiError('API Error: 500'), user('Go on.'), 'Done.']],
    ['an answer about API errors', ['API Error: 529 means that the service is overloaded.']],
  ])('is quiet on %s', async (_, steps) => {
    expect(await verdict(session('Fix it.', steps))).toEqual([]);
  });
});
