import type { Settings } from '../config/settings.ts';
import type { Cycle } from './cycle.ts';

/** A runner drives it: it has a preflight payload, a working status or a runner's record. */
export const isManaged = (cycle: Cycle): boolean =>
  cycle.boundaries.preflight !== null || cycle.boundaries.working !== null || cycle.runner.length > 0;

/** Nobody was there to see it go wrong. */
export const isUnattended = (cycle: Cycle, settings: Settings): boolean =>
  settings.unattended === true || cycle.headless === true || isManaged(cycle);
