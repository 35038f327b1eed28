import { describe, expect, it } from 'vitest';
import { findingsOf, fixtures, paperclipRun, run } from '../producers.js';

const find = findingsOf('attempts-exhausted');
const attempt = (number, status) =>
  run(1, 0, { status, records: [{ type: 'attempt', attempt: number, maxAttempts: 3 }] });

describe('attempts-exhausted', () => {
  it.each([
    ['the last attempt failing', attempt(3, 'failed')],
    ['a run row', [paperclipRun({ scheduledRetryAttempt: 2, retryExhaustedReason: 'Bounded retry exhausted' })]],
    ['a run event', fixtures('paperclip/run-events.json')],
    ['an escalated issue', fixtures('paperclip/course/issues.json')],
    ['the heartbeat log', fixtures('paperclip/course/server.log')],
  ])('is raised by %s', async (_, files) => {
    expect(await find(files)).toMatchObject([{ message: expect.stringContaining('after 3 attempts') }]);
  });

  it.each([
    ['an attempt to spare', attempt(2, 'failed')],
    ['a last attempt that worked', attempt(3, 'succeeded')],
    ['a retry whose limit is not known', [paperclipRun({ scheduledRetryAttempt: 2 })]],
    [
      'an issue that was resolved on its last attempt',
      [{ id: 'a', status: 'done', attempt_count: 3, max_attempts: 3 }],
    ],
  ])('is quiet on %s', async (_, files) => {
    expect(await find(files)).toEqual([]);
  });
});
