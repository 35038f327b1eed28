import type { Cycle, Mark } from '../cycle/cycle.ts';
import { isManaged } from '../cycle/traits.ts';
import { MINUTE } from '../util/time.ts';
import { duration } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

/** The last sign of life of a run that its runner still takes for running. */
function stillRunning({ runner, ending }: Cycle): Mark | undefined {
  if (ending && ending.reason !== 'cut-off') return undefined;
  const over = runner.some(
    (fact) => (fact.kind === 'recorded' && fact.status !== 'running') || fact.kind === 'runner-error',
  );
  const last = runner.findLast(
    ({ kind }) =>
      kind === 'recorded' || kind === 'claimed' || kind === 'heartbeat' || kind === 'status' || kind === 'handoff',
  );
  const rests =
    last?.kind === 'handoff' ||
    (last?.kind === 'status' && !/^(?:working|busy|active|running|stale)$/i.test(last.state));
  return over || rests ? undefined : last;
}

function timedOut(cycle: Cycle): Observation | undefined {
  const { ending, runner, boundaries } = cycle;
  const mark =
    ending?.reason === 'timeout'
      ? ending.mark
      : runner.find((fact) => fact.kind === 'recorded' && fact.status === 'timed-out');
  if (!mark) return undefined;
  return {
    cause: 'timeout',
    message: "The runner's time limit ended the cycle.",
    firstCheck: 'the last call before the time-out: a command that never returns, such as a server or a watcher.',
    evidence: [
      boundaries.decision,
      boundaries.externalFailure,
      runner.findLast((fact) => fact.line < mark.line && fact.kind === 'heartbeat'),
      mark,
    ],
  };
}

export const unfinished = defineRule({
  id: 'unfinished',
  title: 'The cycle stops without an ending',
  boundary: 'runner',
  severity: 'error',
  meaning:
    'It is cut off, timed out, or running and silent for `staleMinutes`. It is info unless the cycle is managed, since most such files are copies of a live session.',
  firstCheck: "the runner's log at that time, for a restart, a memory kill or a time-out.",
  wrongWhen: 'The file was copied while the session was still running.',
  causes: ['cut-off', 'timeout', 'stale'],
  thresholds: { staleMinutes: 60 },
  cycle(cycle, { thresholds, now }) {
    const severity = isManaged(cycle) ? 'error' : 'info';
    const timeout = timedOut(cycle);
    if (timeout) return [{ ...timeout, severity }];
    const alive = stillRunning(cycle);
    if (alive) {
      const silence = (now ?? 0) - (cycle.endedAt ?? Infinity);
      if (silence < thresholds.staleMinutes * MINUTE) return [];
      const message = `It is on record as running, but has been silent for ${duration(silence)}.`;
      return [
        {
          cause: 'stale',
          message,
          firstCheck: 'whether its process and machine are alive, and why its heartbeats stopped.',
          evidence: [alive, cycle.ending?.mark],
        },
      ];
    }
    const { ending } = cycle;
    const explained = cycle.runner.some(
      (fact) => fact.kind === 'runner-error' || (fact.kind === 'recorded' && !cycle.boundaries.preflight),
    );
    const stopped =
      ending?.reason === 'cut-off' ||
      ending?.reason === 'error' ||
      (ending?.reason === 'interrupted' && severity === 'error');
    if (!ending || !stopped || explained || !cycle.hasTranscript) return [];
    return [
      {
        cause: 'cut-off',
        severity,
        message:
          ending.reason === 'error'
            ? 'The session broke off with an error.'
            : 'The transcript stops in the middle of a turn.',
        evidence: [cycle.boundaries.working, ending.mark],
      },
    ];
  },
});
