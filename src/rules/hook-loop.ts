import { type Chain, inferredChains, statedCircles } from '../cycle/chains.ts';
import {
  agentName,
  agentOf,
  blame,
  costSentence,
  factsOf,
  runsOf,
  type Stretch,
  stretchesOver,
} from '../cycle/runs.ts';
import { isUnattended } from '../cycle/traits.ts';
import { groupBy } from '../util/group.ts';
import { HOUR } from '../util/time.ts';
import { capitalised, count, duration, list } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

const HOOKS_CHECK = 'the hooks that run when a session ends. Each needs a condition, a depth limit and a rate limit.';

function sizeOf({ runs }: Chain): string {
  const span = (runs.at(-1)?.end ?? 0) - (runs[0]?.start ?? 0);
  return `${count(runs.length, 'session')} in ${duration(span)}`;
}

function circle(chain: Chain): Observation {
  const agents = [...new Set(chain.runs.map(({ cycle }) => agentName(cycle)))];
  const what =
    agents.length > 1 ? `${list(agents)} keep triggering each other` : `${agents[0]} keeps triggering itself`;
  return {
    ...blame(chain.runs, chain.repeatsFrom),
    cause: 'circle',
    firstCheck: HOOKS_CHECK,
    message: `${what}: ${sizeOf(chain)}.${costSentence('They', chain.runs)}`,
    evidence: chain.runs.map(({ cycle, mark }) => factsOf(cycle, 'trigger')[0] ?? mark),
  };
}

function inferred(chain: Chain): Observation {
  const what = chain.repeatsFrom > 1 ? `the same ${chain.repeatsFrom} jobs in turn` : 'the same job';
  return {
    ...blame(chain.runs, chain.repeatsFrom),
    cause: 'chain',
    severity: 'warning',
    confidence: 'medium',
    firstCheck: HOOKS_CHECK,
    message: `${sizeOf(chain)} ran ${what}, each starting as the last ended. That they trigger each other is inferred.${costSentence('They', chain.runs)}`,
    evidence: chain.runs.map(({ mark }) => mark),
  };
}

function burst({ runs, peak, crossing }: Stretch, limit: number): Observation {
  return {
    ...blame(runs, runs.indexOf(crossing)),
    cause: 'session-rate',
    severity: 'warning',
    confidence: 'medium',
    firstCheck: 'what starts these sessions, and whether a rate limit for each agent is in force.',
    message:
      `${crossing.cycle.instance ?? capitalised(agentName(crossing.cycle))} ` +
      `started ${count(peak, 'session')} in one hour, and the limit is ${limit}.` +
      costSentence(`The ${runs.length} in this burst`, runs),
    evidence: runs.map(({ mark }) => mark),
  };
}

export const hookLoop = defineRule({
  id: 'hook-loop',
  title: 'Hooks keep the agent going',
  boundary: 'orchestration',
  severity: 'error',
  meaning:
    'A hook blocks the stop again and again with no real prompt between. Across cycles: triggers come round to ' +
    'one agent a third time, the same jobs follow each other with no pause, or one agent starts too many sessions' +
    ' in an hour.',
  firstCheck: 'whether the Stop hook can ever be satisfied, and whether it lets go when `stop_hook_active` is set.',
  wrongWhen: 'The loop is the design, as with a plug-in or a script that reruns one prompt until the work is done.',
  causes: ['blocked-stops', 'circle', 'chain', 'session-rate'],
  thresholds: { blockedStops: 3, visits: 3, chainLength: 6, chainGapSeconds: 30, sessionsPerHour: 20 },
  cycle: ({ blockedStops }, { thresholds }) =>
    blockedStops
      .filter((stops) => stops.length >= thresholds.blockedStops)
      .map((stops) => ({
        cause: 'blocked-stops',
        message: `A hook refused to let the agent stop ${stops.length} times, with no prompt in between.`,
        evidence: stops,
      })),
  across(cycles, { thresholds, settings }) {
    const { visits, chainLength, chainGapSeconds, sessionsPerHour } = thresholds;
    const runs = runsOf(cycles).filter(({ cycle, derived }) => !derived && isUnattended(cycle, settings));
    // A workflow's steps follow each other by design, and `review-loop` watches those.
    const free = runs.filter(({ cycle }) => factsOf(cycle, 'step').length === 0);
    const circles = statedCircles(free, visits);
    const explained = new Set(circles.flatMap((chain) => chain.runs));
    const unexplained = free.filter((run) => !explained.has(run));
    const chains = inferredChains(unexplained, chainLength, chainGapSeconds * 1000);
    for (const run of chains.flatMap((chain) => chain.runs)) explained.add(run);

    const rest = runs.filter((run) => !explained.has(run));
    const bursts = [...groupBy(rest, ({ cycle }) => agentOf(cycle)).values()].flatMap((own) =>
      stretchesOver(own, HOUR, sessionsPerHour, () => 1),
    );
    return [...circles.map(circle), ...chains.map(inferred), ...bursts.map((each) => burst(each, sessionsPerHour))];
  },
});
