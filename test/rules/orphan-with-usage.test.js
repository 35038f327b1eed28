import { describe, expect, it } from 'vitest';
import { github, gitlab, jira, orphanRow, verdict } from '../support.js';

const quiet = [github(), gitlab(), jira()];

describe('orphan-with-usage', () => {
  it.each([{ tokens_used: 900 }, { tool_calls: 2 }])('finds %j', async (usage) => {
    expect(await verdict([orphanRow(quiet, usage)])).toEqual(['orphan-with-usage']);
  });

  it.each([{}, { tokens_used: null, tool_calls: null }])('is quiet on %j', async (usage) => {
    expect(await verdict([orphanRow(quiet, usage)])).toEqual([]);
  });
});
