import type { Cycle, Mark } from '../cycle/cycle.ts';
import { costOf, costSentence, factsOf } from '../cycle/runs.ts';
import { openRequest } from '../preflight/feedback.ts';
import { ownTrigger } from '../preflight/triggers.ts';
import { groupBy } from '../util/group.ts';
import { defineRule, type Observation } from './rule.ts';

interface Entry {
  cycle: Cycle;
  /** Null for a round of review feedback in a transcript, which names no steps. */
  step: string | null;
  mark: Mark;
}

const stepsOf = (cycle: Cycle): Entry[] => factsOf(cycle, 'step').map((mark) => ({ cycle, step: mark.step, mark }));

/** Cycles that were started by a new request and pushed an answer. The same request again is `repeated-work`. */
function feedbackRounds(cycles: Cycle[], bots: string[] | undefined): Entry[] {
  const answered = new Set<string>();
  return cycles.flatMap((cycle) => {
    const item = cycle.done.push && ownTrigger(cycle)?.item;
    const request = item && openRequest(item, bots);
    const payload = cycle.boundaries.preflight;
    if (!request || !payload) return [];
    const text = `[${request.time}] ${request.author}: ${request.body}`;
    if (answered.has(text)) return [];
    answered.add(text);
    return { cycle, step: null, mark: { ...payload, text } };
  });
}

const loopsOf = (entries: Entry[], limit: number): Entry[][] =>
  [...groupBy(entries, ({ step }) => step).values()].filter((loop) => loop.length >= limit);

function describe(loop: Entry[], task: string | undefined): Observation {
  const step = loop[0]?.step;
  const what = step
    ? `entered the step "${step}" ${loop.length} times`
    : `went through ${loop.length} rounds of review feedback`;
  return {
    message: `${task ?? 'The task'} ${what}.`,
    confidence: step ? 'high' : 'medium',
    evidence: loop.map(({ mark }) => mark),
  };
}

function acrossTask(task: string, cycles: Cycle[], limit: number, bots: string[] | undefined): Observation[] {
  return loopsOf([...cycles.flatMap(stepsOf), ...feedbackRounds(cycles, bots)], limit).flatMap((loop) => {
    const involved = [...new Set(loop.map(({ cycle }) => cycle))];
    if (involved.length < 2) return [];
    const spent = involved.map((cycle) => ({ costUsd: costOf(cycle) }));
    const found = describe(loop, task);
    const message = found.message + costSentence(`Those ${involved.length} cycles`, spent);
    return { ...found, message, cycles: involved, divergesAt: loop[limit - 1]?.cycle };
  });
}

export const reviewLoop = defineRule({
  id: 'review-loop',
  title: 'A task keeps returning to one step',
  boundary: 'orchestration',
  severity: 'warning',
  meaning:
    'One task enters the same step for the fourth time. In transcripts, a step is a session that a new review request started and that pushed an answer.',
  firstCheck:
    'whether the feedback changes from round to round, and whether a rejection should end the run and not route back.',
  wrongWhen: 'A large change is converging, and each round asks for something new.',
  thresholds: { entries: 4 },
  cycle: (cycle, { thresholds }) =>
    loopsOf(stepsOf(cycle), thresholds.entries).map((loop) => describe(loop, cycle.task)),
  across: (cycles, { thresholds, settings }) =>
    [...groupBy(cycles, ({ task }) => task)].flatMap(([task, own]) =>
      acrossTask(task, own, thresholds.entries, settings.workflow?.bots),
    ),
});
