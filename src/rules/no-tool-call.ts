import { isManaged } from '../cycle/traits.ts';
import { declaredIdle } from './idle.ts';
import { defineRule } from './rule.ts';

export const noToolCall = defineRule({
  id: 'no-tool-call',
  title: 'The session called no tool',
  boundary: 'runner',
  severity: 'error',
  meaning: 'A managed session called no tool but status reports, and did not conclude that there was no work.',
  firstCheck: 'how the session was started: its tools, its MCP connections and its prompt.',
  wrongWhen: 'The job needs only an answer in words.',
  cycle(cycle) {
    const { toolCall, working, preflight } = cycle.boundaries;
    if (!cycle.hasTranscript || toolCall || !isManaged(cycle) || cycle.ending?.reason !== 'completed') return [];
    if (cycle.mayOmitCalls && cycle.toolCalls === 0) return [];
    if (cycle.scripts.length > 0 && declaredIdle(cycle)) return [];
    return [
      {
        message: `The session ${working ? 'reported that it was working' : 'started'}, then ended without calling any ${working ? 'other ' : ''}tool.`,
        evidence: [working ?? preflight ?? cycle.prompt, cycle.finalMessage ?? cycle.ending.mark],
        wastedUsd: cycle.usage.costUsd,
      },
    ];
  },
});
