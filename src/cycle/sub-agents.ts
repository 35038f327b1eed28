import type { Event } from '../formats/event.ts';
import type { SubAgent } from './cycle.ts';
import type { CostOf } from './prices.ts';
import { createMeter, type Meter, type Request } from './usage.ts';

export interface NestedAgents {
  add(id: string, event: Event): void;
  finish(source: string): { subAgents: SubAgent[]; requests: Request[] };
}

/** Counts the sub-agents whose messages are copied into their parent's file, apart from the parent. */
export function createNestedAgents(costOf: CostOf): NestedAgents {
  const agents = new Map<string, { meter: Meter; calls: Set<string> }>();
  return {
    add(id, event) {
      let agent = agents.get(id);
      if (!agent) {
        agent = { meter: createMeter(costOf), calls: new Set() };
        agents.set(id, agent);
      }
      if (event.kind === 'usage') agent.meter.count(event);
      else if (event.kind === 'call') agent.calls.add(event.id);
    },
    finish: (source) => ({
      subAgents: [...agents].map(([id, { meter, calls }]) => ({
        id,
        source,
        toolCalls: calls.size,
        usage: meter.usage(),
      })),
      requests: [...agents.values()].flatMap(({ meter }) => meter.requests),
    }),
  };
}
