import type { Call } from '../cycle/cycle.ts';
import { isStatusReport } from '../cycle/work.ts';
import { dollars } from '../util/words.ts';
import { costOfCalls, tried } from './calls.ts';
import { defineRule } from './rule.ts';

const thresholds = { failing: 3, passing: 4, sequence: 3, polling: 10 };
const LONGEST_SEQUENCE = 5;

interface Loop {
  calls: Call[];
  period: number;
  rounds: number;
}

const PROGRESS =
  /(?<!git )status|mergeable|check.runs|checks|pipeline|workflow.run|actions\/runs|\b(?:kubectl|oc) (?:get|rollout)|health/i;

/** It waits, or asks how something that is under way is doing. A refusal from outside is no answer to wait on. */
function isPolling(call: Call): boolean {
  const onlyLooks = call.steps.every(({ act }) => act === 'read' || act === 'wait');
  if (call.failure && (call.failure.external || !onlyLooks)) return false;
  const readsFiles = call.steps.every(({ aim }) => aim === 'files') && !/\b(?:kubectl|oc) /.test(call.text);
  return tried(call, 'wait') || (!readsFiles && PROGRESS.test(call.tool.startsWith('mcp__') ? call.tool : call.text));
}

/** Pauses alone ask nothing, so that they get the same answer means nothing. */
const onlySleeps = (calls: Call[]): boolean => calls.every(({ steps }) => steps.every(({ aim }) => aim === 'sleep'));

function roundsNeeded(round: Call[], limits: typeof thresholds): number {
  if (round.some(isPolling)) return limits.polling;
  if (round.length > 1) return limits.sequence;
  return round[0]?.failure ? limits.failing : limits.passing;
}

function loopAt(calls: Call[], start: number, limits: typeof thresholds): Loop | undefined {
  for (let period = 1; period <= LONGEST_SEQUENCE; period++) {
    let end = start + period;
    while (end < calls.length && calls[end]?.signature === calls[end - period]?.signature) end++;
    const rounds = Math.floor((end - start) / period);
    if (rounds < 2) continue;
    const round = calls.slice(start, start + period);
    const isOneCall = period > 1 && round.every((call) => call.signature === round[0]?.signature);
    if (!isOneCall && rounds >= roundsNeeded(round, limits)) return { calls: calls.slice(start, end), period, rounds };
  }
  return undefined;
}

export const toolLoop = defineRule({
  id: 'tool-loop',
  title: 'Tool loop: the same calls, with the same results',
  boundary: 'prompt-skill-environment',
  severity: 'error',
  meaning:
    'The same call gave the same result `failing` or `passing` times in a row, or a sequence of 2 to 5 calls came `sequence` times over. Polling gets `polling` rounds.',
  firstCheck: 'the first result of the loop, and whether the instructions say when to stop retrying.',
  wrongWhen:
    'The repeats are the point, as when hunting a flaky test, or a command polls without `sleep` and is not a known check.',
  thresholds,
  session(session, context) {
    const calls = session.calls.filter((call) => !isStatusReport(call));
    const loops: Loop[] = [];
    for (let at = 0; at < calls.length; ) {
      const loop = loopAt(calls, at, context.thresholds);
      if (loop) loops.push(loop);
      at += loop?.calls.length ?? 1;
    }
    return loops.map(({ calls: looped, period, rounds }) => {
      const failure = looped.find((call) => call.failure)?.failure;
      const wastedUsd = costOfCalls(session, looped.slice(period));
      const what =
        period === 1
          ? `The same call ${failure ? 'failed' : 'ran'} ${rounds} times in a row`
          : `A sequence of ${period} calls ran ${rounds} times over`;
      const starts = looped.filter((_, index) => index >= period && index % period === 0);
      return {
        severity: onlySleeps(looped) ? 'info' : failure && !failure.recovered ? 'error' : 'warning',
        message: `${what}, with the same result each time.${wastedUsd ? ` The repeats cost ${dollars(wastedUsd)}.` : ''}`,
        evidence: [...looped.slice(0, period).flatMap((call) => [call, call.failure?.mark]), starts[0], starts.at(-1)],
        wastedUsd,
      };
    });
  },
});
