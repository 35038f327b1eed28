import type { Cycle } from '../cycle/cycle.ts';
import { agentName, agentOf, costOf, costSentence } from '../cycle/runs.ts';
import { isUnattended } from '../cycle/traits.ts';
import { groupBy } from '../util/group.ts';
import { count, number } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

/** A request before the first prompt belongs to a conversation that began elsewhere. */
const sizeOf = ({ resumed, firstRequest, prompt }: Cycle): number =>
  !firstRequest || resumed || (prompt && prompt.line > firstRequest.line) ? 0 : firstRequest.tokens;

function outliers(peers: Cycle[], factor: number, limit: number): Observation[] {
  const bySize = peers.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const typical = bySize[Math.floor((bySize.length - 1) / 2)];
  const largest = bySize.at(-1);
  if (!typical || !largest) return [];
  const bloated = peers.filter((cycle) => sizeOf(cycle) >= factor * sizeOf(typical));
  // Those over the limit have a finding of their own.
  if (bloated.every((cycle) => sizeOf(cycle) > limit)) return [];
  const size = `${bloated.length > 1 ? 'up to ' : ''}${number(sizeOf(largest))} tokens`;
  const version = typical.version ? ` on version ${typical.version}` : '';
  const spent = bloated.map((cycle) => ({ costUsd: costOf(cycle) }));
  return [
    {
      cause: 'growth',
      confidence: 'medium',
      cycles: bloated,
      message:
        `${count(bloated.length, 'session')} of ${agentName(typical)} began with ${size}, ` +
        `against a median of ${number(sizeOf(typical))}${version}.` +
        costSentence(bloated.length > 1 ? 'They' : 'It', spent),
      evidence: [typical, ...bloated].map(({ firstRequest }) => firstRequest),
    },
  ];
}

export const promptBloat = defineRule({
  id: 'prompt-bloat',
  title: 'The session starts with too large a prompt',
  boundary: 'cost',
  severity: 'warning',
  meaning:
    "The first request of a fresh session is very large, cached tokens included. Across one agent's unattended cycles: it is twice their median for that producer version.",
  firstCheck:
    'what is loaded before the first turn: instructions, memory files, tool definitions, hook output and preflight data.',
  wrongWhen: 'The task itself comes with a large document.',
  causes: ['size', 'growth'],
  thresholds: { tokens: 80_000, timesMedian: 2, minCycles: 5 },
  cycle(cycle, { thresholds }) {
    if (sizeOf(cycle) <= thresholds.tokens) return [];
    const message = `The first request was ${number(sizeOf(cycle))} tokens, and the limit is ${number(thresholds.tokens)}. Every later request carries them too.`;
    return [{ cause: 'size', message, evidence: [cycle.prompt, cycle.firstRequest] }];
  },
  across(cycles, { thresholds, settings }) {
    const fresh = cycles.filter((cycle) => sizeOf(cycle) > 0 && !cycle.subAgentId && isUnattended(cycle, settings));
    return [...groupBy(fresh, (cycle) => [agentOf(cycle), cycle.format, cycle.version].join('\n')).values()]
      .filter((peers) => peers.length >= thresholds.minCycles)
      .flatMap((peers) => outliers(peers, thresholds.timesMedian, thresholds.tokens));
  },
});
