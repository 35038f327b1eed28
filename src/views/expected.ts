import type { Decision } from '../formats/event.ts';
import type { Focus } from './focus.ts';

/** Rules whose finding is that preflight should have decided otherwise. */
const SHOULD_HAVE: Record<string, Decision> = {
  'false-positive-start': 'skip',
  'missed-work': 'start',
  'not-claimed': 'start',
};

/** What preflight should have decided: as the user says, as a finding shows, or else as it did. Null where it failed. */
export function expectedDecision({ cycle, observed, across, settings }: Focus): Decision | null {
  const shown = observed.get(cycle)?.map(({ rule }) => SHOULD_HAVE[rule]);
  const isRepeat = across.some(
    ({ rule, cycles = [], divergesAt }) =>
      rule === 'repeated-work' && cycles.indexOf(cycle) >= (divergesAt ? cycles.indexOf(divergesAt) : 0),
  );
  const decided = cycle.decision === 'error' ? null : cycle.decision;
  return settings.expect ?? shown?.find(Boolean) ?? (isRepeat ? 'skip' : decided);
}
