import type { Call } from '../cycle/cycle.ts';
import { isStatusReport } from '../cycle/work.ts';
import { changedCode, costOfCalls } from './calls.ts';
import { defineRule } from './rule.ts';

function stretchesWithoutChange(calls: Call[]): Call[][] {
  const stretches: Call[][] = [[]];
  for (const call of calls) {
    if (changedCode(call)) stretches.push([]);
    else if (!isStatusReport(call)) stretches.at(-1)?.push(call);
  }
  return stretches;
}

function hasFailingWindow(calls: Call[], size: number, failed: (call: Call) => boolean): boolean {
  let failing = 0;
  return calls.some((call, at) => {
    const leaving = calls[at - size];
    failing += Number(failed(call)) - Number(leaving !== undefined && failed(leaving));
    return at >= size - 1 && failing > size / 2;
  });
}

export const noProgress = defineRule({
  id: 'no-progress',
  title: 'Many calls, no progress',
  boundary: 'prompt-skill-environment',
  severity: 'error',
  meaning: '`calls` calls in a row, most of them failing, with no successful change and no recovery.',
  firstCheck: 'the first failed call of the stretch, and whether the agent had what it needed to get past it.',
  wrongWhen: 'The failures are the findings, as when probing which of many things are broken.',
  thresholds: { calls: 20 },
  session(session, { thresholds }) {
    const stretches = stretchesWithoutChange(session.calls);
    return stretches.flatMap((stretch) => {
      // Where a session ends on such a stretch, one call that works is no recovery unless the last failure had one.
      const neverGotOut = stretch === stretches.at(-1) && !stretch.findLast((call) => call.failure)?.failure?.recovered;
      const failed = ({ failure }: Call): boolean => failure !== null && (neverGotOut || !failure.recovered);
      if (!hasFailingWindow(stretch, thresholds.calls, failed)) return [];
      const calls = stretch.slice(stretch.findIndex(failed), stretch.findLastIndex(failed) + 1);
      const failures = calls.filter(failed);
      return {
        message: `${failures.length} of ${calls.length} calls in a row failed, and nothing was changed in that time.`,
        evidence: [...failures.slice(0, 2), ...failures.slice(-1)].flatMap((call) => [call, call.failure?.mark]),
        wastedUsd: costOfCalls(session, calls),
      };
    });
  },
});
