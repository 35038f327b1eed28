import type { Call, Failure } from '../../cycle/cycle.ts';
import { isChange } from '../events/changes.ts';
import type { Moment } from '../events/moment.ts';

/** Carries what only the end of one reading tells over to the next. */
export interface Hindsight {
  note(moment: Moment): void;
  /** For when the reading has ended. The function settles the same moments of the next reading, in the same order. */
  finish(): (moment: Moment) => Moment;
}

export function createHindsight(): Hindsight {
  const calls: Call[] = [];
  const failures: Failure[] = [];
  return {
    note({ kind, call, failure }) {
      if (kind === 'call' && call) calls.push(call);
      if (failure) failures.push(failure);
    },
    finish() {
      // The next reading builds the calls anew, so these are let go.
      const endings = calls
        .splice(0)
        .map(({ resultLine, steps }) => ({ resultLine, steps: steps.filter(isChange) }))
        .values();
      const recoveries = failures
        .splice(0)
        .map(({ recovered }) => recovered)
        .values();
      return (moment) => {
        const { kind, call, failure } = moment;
        if (kind === 'call' && call) moment.call = { ...call, ...endings.next().value };
        if (failure) moment.failure = { ...failure, recovered: recoveries.next().value ?? false };
        return moment;
      };
    },
  };
}
