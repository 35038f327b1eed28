import { PRICES_DATE } from '../cycle/prices.ts';
import { agentName, agentOf, costOf, costSentence, type Run, runsOf, stretchesOver } from '../cycle/runs.ts';
import { isUnattended } from '../cycle/traits.ts';
import { groupBy } from '../util/group.ts';
import { DAY, HOUR } from '../util/time.ts';
import { count, dollars } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

const PERIODS = {
  'agent-hour': { length: HOUR, name: 'one hour' },
  day: { length: DAY, name: '24 hours' },
};

function overspending(runs: Run[], cause: keyof typeof PERIODS, limit: number): Observation[] {
  const { length, name } = PERIODS[cause];
  // Of a session that is longer than the period, only a period's share counts.
  const spent = ({ costUsd, start, end }: Run): number => (costUsd ?? 0) * Math.min(1, length / (end - start));
  return stretchesOver(runs, length, limit, spent)
    .filter((stretch) => stretch.runs.length > 1)
    .map(({ runs: over, peak, crossing }) => ({
      cause,
      cycles: over.map(({ cycle }) => cycle),
      divergesAt: crossing.cycle,
      message:
        `Unattended work${cause === 'day' ? '' : ` by ${agentName(crossing.cycle)}`} ` +
        `cost ${dollars(peak)} in ${name}, and the limit is ${dollars(limit)}.` +
        costSentence(`The ${count(over.length, 'session')} of this stretch`, over),
      evidence: over.map(({ mark, costUsd }) => mark && { ...mark, text: `${dollars(costUsd ?? 0)}: ${mark.text}` }),
    }));
}

export const costLimit = defineRule({
  id: 'cost-limit',
  title: 'Unattended work cost more than its limit',
  boundary: 'cost',
  severity: 'warning',
  meaning:
    'One unattended session with its sub-agents, one agent in any hour, or all agents in any 24 hours cost more than the limit. A model with no price counts as nothing.',
  firstCheck: "whether the runner's cost gate is active before each session, and what the dearest sessions did.",
  wrongWhen: `The work runs on a subscription, or your limits are higher. A cost that no record states comes from the list prices of ${PRICES_DATE}.`,
  causes: ['session', ...Object.keys(PERIODS)],
  thresholds: { sessionUsd: 5, agentHourUsd: 10, dayUsd: 100 },
  cycle(cycle, { thresholds, settings }) {
    const cost = costOf(cycle) ?? 0;
    if (cost <= thresholds.sessionUsd || !isUnattended(cycle, settings)) return [];
    const message = `This unattended session cost ${cycle.usage.lowerBound ? 'at least ' : ''}${dollars(cost)}, and the limit is ${dollars(thresholds.sessionUsd)}.`;
    const first = cycle.prompt ?? cycle.firstRequest ?? cycle.boundaries.toolCall ?? cycle.runner[0];
    return [{ cause: 'session', message, evidence: [first, cycle.ending?.mark ?? cycle.runner.at(-1)] }];
  },
  across(cycles, { thresholds, settings }) {
    const runs = runsOf(cycles).filter(({ cycle, costUsd }) => costUsd && isUnattended(cycle, settings));
    const byAgent = [...groupBy(runs, ({ cycle }) => agentOf(cycle)).values()];
    return [
      ...byAgent.flatMap((own) => overspending(own, 'agent-hour', thresholds.agentHourUsd)),
      ...overspending(runs, 'day', thresholds.dayUsd),
    ];
  },
});
