import type { Cycle, Mark } from '../cycle/cycle.ts';
import type { Item } from '../preflight/model.ts';

/** What the rules about a session that did nothing have in common. */

const recordedIdle = (cycle: Cycle): boolean =>
  cycle.runner.some((fact) => fact.kind === 'recorded' && fact.status === 'idle');

/** The session, or its runner, stated that there was nothing to do. */
export const declaredIdle = (cycle: Cycle): boolean => cycle.saidNoWork || recordedIdle(cycle);

/** A session ran to its end, by its own choice, without trying to change anything. */
export function endedIdle(cycle: Cycle): boolean {
  if (cycle.decision !== 'start' || cycle.firstWork) return false;
  if (!cycle.hasTranscript) return recordedIdle(cycle);
  if (cycle.ending?.reason !== 'completed') return false;
  if (cycle.observed.some(({ rule }) => rule === 'environment-failure')) return false;
  if (declaredIdle(cycle)) return true;
  return cycle.boundaries.toolCall !== null && cycle.observed.length === 0 && !cycle.hasUnseenWork;
}

/** Quotes a part of the preflight payload, at the line that carries it. */
export function inPayload(cycle: Cycle, text: string): Mark | null {
  const at = cycle.payloadAt ?? cycle.boundaries.preflight;
  return at && { ...at, text };
}

/** The lines of an item that make it a trigger. */
export function quoteItem({ bucket, text, fields, pullRequests }: Item): string {
  const shown = ['last_step', 'last_addressed', 'repos', 'repo_labels'].filter(
    (name) => fields[name] && (name !== 'last_step' || pullRequests.length === 0),
  );
  const header = pullRequests.length ? pullRequests.map((pull) => pull.text) : [text];
  return [bucket, ...header, ...shown.map((name) => `${name}: ${fields[name]}`)].join(' · ');
}

/** `storefront#151`, or the ticket's key where it has no pull request. */
export function nameItem({ key, pullRequests: [pull] }: Item): string {
  return pull ? `${pull.repository}${pull.host === 'gitlab' ? '!' : '#'}${pull.number}` : key;
}
