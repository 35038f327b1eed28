import { describe, expect, it } from 'vitest';
import {
  attachment,
  change,
  claim,
  cycle,
  newTicket,
  openPr,
  paperwork,
  push,
  readFile,
  session,
  streamJson,
  verdict,
} from '../support.js';

const rules = async (records) => (await verdict(records)).map((each) => each.split('/')[0]);
const cutShort = session('Fix it.', [readFile()]);

describe('turn-limit', () => {
  it.each([
    [
      "the session's marker",
      session(newTicket(), [claim, change, attachment('max_turns_reached', { maxTurns: 100, turnCount: 101 })]),
    ],
    ['a result that is not flagged', streamJson(cutShort, { subtype: 'error_max_turns', errors: [] })],
    ['the budget', streamJson(cutShort, { subtype: 'error_max_budget_usd', is_error: true })],
  ])('finds %s', async (_, records) => {
    expect(await rules(records)).toEqual(['turn-limit']);
  });

  it('is quiet on a warning that was heeded', async () => {
    const warning = attachment('hook_system_message', { content: 'TURN BUDGET CRITICAL: 90/100 turns used' });
    expect(await verdict(cycle(newTicket(), [claim, change, warning, push, openPr, paperwork]))).toEqual([]);
  });
});
