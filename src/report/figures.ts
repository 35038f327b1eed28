import type { Usage } from '../cycle/cycle.ts';
import { tokenCount } from '../cycle/usage.ts';
import type { Problem } from '../util/errors.ts';
import { count, dollars, number } from '../util/words.ts';
import type { CycleReport, Report } from './report.ts';
import { OUTCOMES, spentOn, standingsOf } from './standing.ts';

/** The wording of counts, tokens and cost. */

export const cost = ({ costUsd, lowerBound }: Pick<Usage, 'costUsd' | 'lowerBound'>): string | undefined => {
  if (costUsd === null) return undefined;
  return lowerBound ? `≥${dollars(costUsd < 0.005 ? 0 : costUsd)}` : dollars(costUsd);
};

export const joined = (...parts: (string | false | null | undefined | 0)[]): string =>
  parts.filter(Boolean).join(' · ');

/** `408M`, where the digits would say no more. */
export const roughly = (amount: number): string => (amount < 1e7 ? number(amount) : `${number(amount / 1e6)}M`);

export const describeProblem = ({ source, line, message }: Problem): string =>
  `${source}${line ? `:${line}` : ''}: ${message}`;

function describeTokens(usage: Usage): string | undefined {
  if (tokenCount(usage) === 0) return undefined;
  const output = `${usage.lowerBound ? '≥' : ''}${roughly(usage.output)} out`;
  return `tokens: ${roughly(usage.input)} in, ${output}, ${roughly(usage.cacheRead)} cache read, ${roughly(usage.cacheWrite)} cache write`;
}

function describeFailures({ failures }: CycleReport): string | undefined {
  const sum = (of: 'count' | 'hidden' | 'unrecovered'): number => failures.reduce((total, each) => total + each[of], 0);
  if (failures.length === 0) return undefined;
  const [all, hidden, unrecovered] = [sum('count'), sum('hidden'), sum('unrecovered')];
  const kinds = failures.map((each) => (failures.length > 1 ? `${each.count} ${each.kind}` : each.kind)).join(', ');
  const some = (amount: number, what: string): string => (amount === all ? what : `${amount} ${what}`);
  const fate = unrecovered ? some(unrecovered, 'not recovered') : 'recovered';
  return `${count(all, 'failure')} (${kinds})${hidden ? `, ${some(hidden, 'hidden')}` : ''}, ${fate}`;
}

function describeSubAgents(cycle: CycleReport): string | undefined {
  const { subAgents } = cycle;
  if (subAgents.length === 0) return undefined;
  const calls = subAgents.reduce((sum, each) => sum + each.toolCalls, 0);
  const priced = [cycle, ...subAgents].every(({ usage }) => usage.costUsd !== null);
  const whole = priced && `${cost(spentOn([cycle]))} in all`;
  return joined(`not counted above: ${count(subAgents.length, 'sub-agent')} with ${count(calls, 'tool call')}`, whole);
}

/** The lines under a cycle's boundaries. */
export function cycleCounts(cycle: CycleReport): string[] {
  const unpriced = cycle.usage.costUsd === null && tokenCount(cycle.usage) > 0 && 'no price for this model';
  const calls = cycle.toolCalls > 0 && count(cycle.toolCalls, 'tool call');
  const lines = [
    joined(calls, describeFailures(cycle)),
    joined(describeTokens(cycle.usage), unpriced),
    describeSubAgents(cycle),
  ];
  return lines.filter((line): line is string => Boolean(line));
}

const HAVING: Record<string, [one: string, many: string]> = {
  error: ['has an error', 'have errors'],
  warning: ['has a warning', 'have warnings'],
};

function describeOutcomes(report: Report): string {
  const standings = standingsOf(report);
  const parts = OUTCOMES.flatMap((outcome) => {
    const amount = standings.filter((each) => each.outcome === outcome).length;
    const [one, many] = HAVING[outcome] ?? [outcome, outcome];
    return amount ? count(amount, one, many) : [];
  });
  return `cycles: ${parts.join(', ')}`;
}

export function describeTotals(report: Report): string[] {
  const { usage, toolCalls, wastedUsd, unpriced, subAgents } = report.totals;
  const spent = cost(usage);
  const share = subAgents.costUsd ? `, ${dollars(subAgents.costUsd)}` : '';
  const lines = [
    describeOutcomes(report),
    joined(
      toolCalls && count(toolCalls, 'tool call'),
      spent && `${spent} spent`,
      wastedUsd && `${dollars(wastedUsd)} of it wasted`,
      unpriced && `${count(unpriced, 'cycle')} without a price`,
    ),
    describeTokens(usage),
    subAgents.count > 0 &&
      `the totals include ${count(subAgents.count, 'sub-agent')} (${count(subAgents.toolCalls, 'tool call')}${share})`,
  ];
  return lines.filter((line): line is string => Boolean(line));
}

export function describeUnknown(unknownRecords: Report['unknownRecords']): string | undefined {
  const types = Object.entries(unknownRecords).sort((a, b) => b[1] - a[1]);
  if (types.length === 0) return undefined;
  const named = types.slice(0, 3).map(([type, amount]) => `${type} (${number(amount)})`);
  return `passed over records of unknown types: ${named.join(', ')}${types.length > 3 ? ` and ${types.length - 3} more` : ''}`;
}
