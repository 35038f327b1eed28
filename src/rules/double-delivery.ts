import type { Cycle } from '../cycle/cycle.ts';
import { agentOf, blame, costSentence, factsOf, type Run, runsOf, verdictOf } from '../cycle/runs.ts';
import { groupBy } from '../util/group.ts';
import { duration } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

/** Equal for the same work. Two steps of one task are not the same work. */
function workOf(cycle: Cycle): string | undefined {
  if (cycle.task) return `task ${cycle.task}\n${factsOf(cycle, 'step')[0]?.step}`;
  return cycle.prompt && !cycle.prompt.template ? `prompt ${cycle.prompt.digest}\n${agentOf(cycle)}` : undefined;
}

const reasonOf = (cycle: Cycle): string | undefined => factsOf(cycle, 'queued')[0]?.reason;

/** Whether the records say why a session came right after another: a retry, a handoff or a new request. */
function followsOn(earlier: Cycle, later: Cycle): boolean {
  const ending = earlier.ending?.reason ?? 'completed';
  const status = verdictOf(earlier)?.status ?? 'succeeded';
  return (
    (ending !== 'completed' && ending !== 'cut-off') ||
    (status !== 'succeeded' && status !== 'idle') ||
    factsOf(earlier, 'handoff').length > 0 ||
    factsOf(later, 'trigger').length > 0 ||
    factsOf(later, 'attempt').some(({ attempt }) => attempt > 1) ||
    reasonOf(earlier) !== reasonOf(later)
  );
}

interface Delivery {
  runs: Run[];
  end: number;
  overlaps: boolean;
}

function deliveriesOf(runs: Run[], window: number): Delivery[] {
  const deliveries: Delivery[] = [];
  for (const run of runs) {
    const open = deliveries.at(-1);
    const last = open?.runs.at(-1);
    const overlaps = open !== undefined && run.start < open.end;
    if (open && last && (overlaps || (run.start - last.start <= window && !followsOn(last.cycle, run.cycle)))) {
      open.runs.push(run);
      open.end = Math.max(open.end, run.end);
      open.overlaps ||= overlaps;
    } else deliveries.push({ runs: [run], end: run.end, overlaps: false });
  }
  return deliveries;
}

function report({ runs, overlaps }: Delivery, window: number): Observation[] {
  const [first] = runs;
  const spread = (runs.at(-1)?.start ?? 0) - (first?.start ?? 0);
  // Sessions that keep following each other are a loop, which `hook-loop` reports.
  if (!first || runs.length < 2 || (!overlaps && spread > window)) return [];
  const what = `${first.cycle.task ?? 'The same prompt'} went to ${runs.length} sessions`;
  const when = `started within ${duration(Math.max(spread, 1000))}${overlaps ? ' and ran at the same time' : ''}`;
  return [
    {
      ...blame(runs, 1),
      cause: first.cycle.task ? 'same-task' : 'same-prompt',
      severity: overlaps ? 'error' : 'warning',
      confidence: overlaps ? 'high' : 'medium',
      message: `${what} that ${when}.${costSentence(runs.length > 2 ? 'The extra sessions' : 'The second', runs.slice(1))}`,
      evidence: runs.flatMap(({ mark, cycle }) => [mark, cycle.done.pr]),
    },
  ];
}

export const doubleDelivery = defineRule({
  id: 'double-delivery',
  title: 'The same work went to two sessions',
  boundary: 'orchestration',
  severity: 'error',
  meaning:
    'One task, or one prompt of one agent, went to sessions that overlap or start within a minute. Resumed copies, sub-agents, retries and handoffs do not count.',
  firstCheck:
    'whether the work is put on two queues, or two workers can claim one item because the claim is not atomic.',
  wrongWhen: 'The same prompt is run several times on purpose, to compare the results.',
  causes: ['same-task', 'same-prompt'],
  thresholds: { withinSeconds: 60 },
  across(cycles, { thresholds }) {
    const window = thresholds.withinSeconds * 1000;
    const originals = runsOf(cycles).filter(({ derived }) => !derived);
    return [...groupBy(originals, ({ cycle }) => workOf(cycle)).values()]
      .flatMap((runs) => deliveriesOf(runs, window))
      .flatMap((delivery) => report(delivery, window));
  },
});
