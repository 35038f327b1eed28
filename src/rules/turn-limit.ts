import { count } from '../util/words.ts';
import { defineRule } from './rule.ts';

export const turnLimit = defineRule({
  id: 'turn-limit',
  title: 'A limit ended the session',
  boundary: 'runner',
  severity: 'error',
  meaning: 'The turn or budget limit ended the session.',
  firstCheck: 'where the turns went, before raising the limit.',
  wrongWhen: 'The limit is how this workflow slices long work.',
  causes: ['turns', 'budget'],
  cycle({ ending, toolCalls, boundaries }) {
    if (ending?.reason !== 'turn-limit' && ending?.reason !== 'budget-limit') return [];
    const ofTurns = ending.reason === 'turn-limit';
    const after = toolCalls ? ` after ${count(toolCalls, 'tool call')}` : '';
    return [
      {
        cause: ofTurns ? 'turns' : 'budget',
        message: `The ${ofTurns ? 'turn' : 'budget'} limit ended the session${after}, before the agent had finished.`,
        evidence: [boundaries.finalUpdate, ending.mark],
      },
    ];
  },
});
