import type { Cycle } from '../cycle/cycle.ts';
import { openRequest, voiceByAgent } from './feedback.ts';
import type { Item, Script } from './model.ts';

export interface Trigger {
  script: Script;
  item: Item;
}

export const itemsOf = (scripts: Script[]): Trigger[] =>
  scripts.flatMap((script) => script.items.map((item) => ({ script, item })));

/** The items that ask for a session, in the payload's order. */
export const triggersOf = (scripts: Script[]): Trigger[] => itemsOf(scripts).filter(({ item }) => item.starts);

/** The item that the cycle is about, if it is one that asked for a session. */
export const ownTrigger = (cycle: Cycle): Trigger | undefined =>
  triggersOf(cycle.scripts).find(({ item }) => item.key === cycle.task);

/** An item with a request that is still open, the cycle's own before any other. */
export function waitingTrigger(cycle: Cycle, bots?: string[]): Trigger | undefined {
  const waiting = triggersOf(cycle.scripts).filter(
    ({ item }) => openRequest(item, bots) && !voiceByAgent(item, cycle.finalMessage?.text, bots),
  );
  return waiting.find(({ item }) => item.key === cycle.task) ?? waiting[0];
}

/** The tickets that a cycle's findings rest on. What is shared leaves the others out. */
export function ticketsOf(cycle: Cycle): string[] {
  const idle = cycle.firstWork ? [] : [waitingTrigger(cycle), ownTrigger(cycle) ?? triggersOf(cycle.scripts)[0]];
  const keys = [cycle.task, ...cycle.otherTasks, ...idle.map((trigger) => trigger?.item.key)];
  return [...new Set(keys.filter((key) => key !== undefined))];
}
