import { tokenCount } from '../cycle/usage.ts';
import { count, dollars, list } from '../util/words.ts';
import { defineRule } from './rule.ts';

export const orphanWithUsage = defineRule({
  id: 'orphan-with-usage',
  title: 'An orphan cycle has usage on record',
  boundary: 'runner',
  severity: 'warning',
  meaning: 'A cycle whose scripts all skipped has a session, tokens, tools or cost on record.',
  firstCheck:
    "the runner's log at that time: whether a session was launched, or another cycle's data was stored on this row.",
  wrongWhen: 'The runner itself spends tokens before it decides.',
  cycle(cycle) {
    if (cycle.decision !== 'skip') return [];
    const recorded = cycle.runner.filter((fact) => fact.kind === 'recorded');
    const calls = Math.max(cycle.toolCalls, ...recorded.map((fact) => fact.toolCalls ?? 0));
    const tokens = Math.max(tokenCount(cycle.usage), ...recorded.map((fact) => fact.tokens ?? 0));
    const found = [
      (cycle.hasTranscript || recorded.some((fact) => fact.hasSession)) && 'a session',
      calls > 0 && count(calls, 'tool call'),
      tokens > 0 && count(tokens, 'token'),
      cycle.usage.costUsd && `a cost of ${dollars(cycle.usage.costUsd)}`,
    ].filter((each) => typeof each === 'string');
    if (found.length === 0) return [];
    return [
      {
        message: `Preflight said skip, so nothing should have run, yet the cycle has ${list(found)} on record.`,
        evidence: [cycle.boundaries.preflight, cycle.boundaries.decision, ...recorded, cycle.boundaries.toolCall],
        wastedUsd: cycle.usage.costUsd,
      },
    ];
  },
});
