import type { Usage } from '../cycle/cycle.ts';
import type { CycleReport, Finding, Outcome, Report } from './report.ts';

export const OUTCOMES = [
  'error',
  'warning',
  'worked',
  'read-only',
  'idle',
  'unknown',
  'skipped',
] as const satisfies Outcome[];

export const isFault = ({ severity }: Finding): boolean => severity !== 'info';

/** A cycle as it stands among the others: a finding across cycles counts against each one that it concerns. */
export interface Standing {
  cycle: CycleReport;
  outcome: Outcome;
  /** Its own first. */
  faults: Finding[];
}

export const isFaulty = ({ outcome }: { outcome: Outcome }): boolean => outcome === 'error' || outcome === 'warning';

/** The findings across cycles, by the id of each cycle that they concern. */
export function acrossByCycle({ findings }: Report): Map<string, Finding[]> {
  const across = new Map<string, Finding[]>();
  for (const finding of findings)
    for (const id of finding.cycles ?? []) if (!across.get(id)?.push(finding)) across.set(id, [finding]);
  return across;
}

export function standingsOf(report: Report): Standing[] {
  const across = acrossByCycle(report);
  return report.cycles.map((cycle) => {
    const faults = [...cycle.findings, ...(across.get(cycle.id) ?? [])].filter(isFault);
    const failed = cycle.outcome === 'error' || faults.some(({ severity }) => severity === 'error');
    return { cycle, faults, outcome: failed ? 'error' : faults.length ? 'warning' : cycle.outcome };
  });
}

/** What some cycles cost with their sub-agents, as far as it is known. */
export function spentOn(cycles: CycleReport[]): Pick<Usage, 'costUsd' | 'lowerBound'> {
  const priced = cycles.flatMap((cycle) => [cycle, ...cycle.subAgents]).filter(({ usage }) => usage.costUsd !== null);
  return {
    costUsd: priced.length ? priced.reduce((sum, { usage }) => sum + (usage.costUsd ?? 0), 0) : null,
    lowerBound: priced.some(({ usage }) => usage.lowerBound),
  };
}
