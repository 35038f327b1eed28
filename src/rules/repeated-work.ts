import type { Cycle } from '../cycle/cycle.ts';
import { sumCosts } from '../cycle/usage.ts';
import type { Item } from '../preflight/model.ts';
import { ownTrigger } from '../preflight/triggers.ts';
import { dollars } from '../util/words.ts';
import { endedIdle, inPayload, quoteItem } from './idle.ts';
import { defineRule, type Observation } from './rule.ts';

interface Start {
  cycle: Cycle;
  item?: Item;
  /** Equal for starts that had the same reason. last_addressed is left out, since moving it is no news. */
  reason: string;
}

function startOf(cycle: Cycle): Start | undefined {
  if (cycle.decision !== 'start' || !cycle.task) return undefined;
  const item = ownTrigger(cycle)?.item;
  if (item) {
    const facts = [
      item.bucket,
      item.status,
      item.fields.last_step,
      item.pullRequests.map(({ text }) => text),
      item.comments,
    ];
    return { cycle, item, reason: JSON.stringify(facts) };
  }
  const { prompt, scripts } = cycle;
  const byOwnScript = scripts.some(({ kind, status }) => kind === 'custom' && status !== 'skip');
  return prompt && byOwnScript ? { cycle, reason: `${prompt.digest}` } : undefined;
}

/** New code gets new checks and new conflicts, so the same words after it are a new trigger. */
function renewsTrigger({ cycle, item }: Start): boolean {
  const changedCode = cycle.hasTranscript ? Boolean(cycle.done.push ?? cycle.done.edit) : !endedIdle(cycle);
  return changedCode && item?.kind === 'task' && item.comments.length === 0 && item.bucket !== 'MERGED';
}

function continues(previous: Start, next: Start): boolean {
  if (previous.reason !== next.reason || renewsTrigger(previous)) return false;
  // The cycle that dealt with a trigger is not one of the idle repeats that follow it.
  const dealtWith = !endedIdle(previous.cycle) && endedIdle(next.cycle);
  return !dealtWith || previous.item?.fields.last_addressed === next.item?.fields.last_addressed;
}

function describe(run: Start[]): Observation {
  const cycles = run.map(({ cycle }) => cycle);
  const [first, last] = [run[0] as Start, run.at(-1) as Start];
  const allIdle = cycles.every(endedIdle);
  const repeats = allIdle ? cycles : cycles.slice(1);
  const wastedUsd = sumCosts(repeats.map(({ usage }) => usage.costUsd));
  const span = `Cycles ${first.cycle.id} to ${last.cycle.id}`;
  const what = allIdle
    ? `${span} repeat one false start on ${first.cycle.task}, ${run.length} times. It began at ${first.cycle.id}`
    : `${span} started ${first.cycle.task} ${run.length} times on an unchanged trigger. The repeats began at ${repeats[0]?.id}`;
  return {
    message: `${what}${wastedUsd ? ` and ${allIdle ? 'has' : 'have'} cost ${dollars(wastedUsd)}` : ''}.`,
    evidence: [first, last].flatMap(({ cycle, item }) => [
      item ? inPayload(cycle, quoteItem(item)) : cycle.prompt,
      cycle.finalMessage,
    ]),
    cycles,
    divergesAt: repeats[0],
    wastedUsd,
  };
}

export const repeatedWork = defineRule({
  id: 'repeated-work',
  title: 'Repeated work: one trigger keeps starting sessions',
  boundary: 'task-state',
  severity: 'error',
  meaning: 'One task starts `starts` times on an unchanged trigger.',
  firstCheck:
    "last_addressed and the task's metadata after the first of these cycles, and whether the script reads them.",
  wrongWhen: 'Something changed that the payload does not show.',
  thresholds: { starts: 3 },
  across(cycles, { thresholds }) {
    const runs: Start[][] = [];
    const open = new Map<string | undefined, Start[]>();
    for (const start of cycles.flatMap((cycle) => startOf(cycle) ?? [])) {
      const run = open.get(start.cycle.task);
      if (run && continues(run.at(-1) as Start, start)) run.push(start);
      else open.set(start.cycle.task, runs[runs.push([start]) - 1] as Start[]);
    }
    return runs.filter((run) => run.length >= thresholds.starts).map(describe);
  },
});
