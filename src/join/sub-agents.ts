import type { Cycle, SubAgent } from '../cycle/cycle.ts';

const folderOf = ({ source }: Cycle): string =>
  source.slice(0, Math.max(...[...'/\\!'].map((mark) => source.lastIndexOf(mark))) + 1);

function adopt(parent: Cycle, children: Cycle[]): Cycle {
  // By id, so that an agent's own file replaces the copy nested in its parent's.
  const subAgents = new Map<string, SubAgent>(parent.subAgents.map((each) => [each.id, each]));
  for (const { subAgentId: id = '', source, toolCalls, usage, subAgents: nested } of children) {
    for (const each of nested) if (!subAgents.has(each.id)) subAgents.set(each.id, each);
    subAgents.set(id, { id, source, toolCalls, usage });
  }
  const family = [parent, ...children];
  const ledger = new Float64Array(family.reduce((length, each) => length + each.ledger.length, 0));
  let at = 0;
  for (const each of family) {
    ledger.set(each.ledger, at);
    at += each.ledger.length;
  }
  return { ...parent, subAgents: [...subAgents.values()], ledger, sources: family.flatMap(({ sources }) => sources) };
}

/**
 * Puts each sub-agent's file under its parent. It stays a cycle where the parent is not among the inputs, and also
 * where it has findings, since a parent's own findings must not depend on which other files were named.
 */
export function adoptSubAgents(cycles: Cycle[]): Cycle[] {
  const parents = new Map<string, Cycle>();
  for (const cycle of cycles) {
    if (cycle.subAgentId || !cycle.sessionId || !cycle.hasTranscript) continue;
    // Where a session was copied, a sub-agent goes to the copy that it lies beside or below.
    for (const key of [cycle.sessionId, folderOf(cycle) + cycle.sessionId])
      if (!parents.has(key)) parents.set(key, cycle);
  }
  const children = new Map<Cycle, Cycle[]>();
  const rest: Cycle[] = [];
  for (const cycle of cycles) {
    const { subAgentId, sessionId } = cycle;
    const parent =
      subAgentId &&
      sessionId &&
      (parents.get(folderOf(cycle).split(sessionId)[0] + sessionId) ?? parents.get(sessionId));
    if (!parent || cycle.observed.some(({ severity }) => severity !== 'info')) rest.push(cycle);
    if (!parent) continue;
    if (children.has(parent)) children.get(parent)?.push(cycle);
    else children.set(parent, [cycle]);
  }
  return rest.map((cycle) => {
    const own = children.get(cycle);
    return own ? adopt(cycle, own) : cycle;
  });
}
