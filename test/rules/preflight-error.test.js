import { describe, expect, it } from 'vitest';
import {
  bucket,
  candidate,
  change,
  claim,
  cycle,
  github,
  gitlab,
  jira,
  newTicket,
  openPr,
  paperwork,
  prompt,
  push,
  verdict,
} from '../support.js';

const work = [claim, change, push, openPr, paperwork];
const ticket = jira(bucket('New Work Candidates', candidate()));
const rules = async (payload) => (await verdict(cycle(payload, work))).map((each) => each.split('/')[0]);

describe('preflight-error', () => {
  it.each([
    [
      'a traceback',
      '[PREFLIGHT ERROR] 02-gl-mr-status.py: exited 1: Traceback (most recent call last):\n  File "x.py", line 3\nKeyError: \'iid\'',
    ],
    ['a broken protocol', '[PREFLIGHT ERROR] 50-audit.py: invalid JSON: Extra data: line 2 column 1'],
    ['a name with spaces', '[PREFLIGHT ERROR] 50 nightly audit.py: produced no output'],
  ])('finds %s although the others carried on', async (_, error) => {
    expect(await rules(prompt(error, github(), ticket))).toEqual(['preflight-error']);
  });

  it.each([
    ['a ticket that quotes one', newTicket({ description: 'The log says:\n\n[PREFLIGHT ERROR] 01-gh.py: boom' })],
    [
      "error words in a team's own script",
      prompt(github(), gitlab(), ticket, 'Error budget: 3 errors, 0 failed probes'),
    ],
  ])('is quiet on %s', async (_, payload) => {
    expect(await rules(payload)).toEqual([]);
  });
});
