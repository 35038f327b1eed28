// Made-up sessions that record what was recommended and what was done.
import { run, shell, times } from './producers.js';

export const MIXED = ['code', 'content', 'research', 'infrastructure'];
export const mixed = (n) => MIXED[n % MIXED.length];

/** `count` sessions, an hour apart, in the event format. `make` gives each one's selection and other facts. */
export const sessions = (count, make) =>
  times(count, (n) => {
    const { status, instance = 'builder', costUsd, ...selection } = make(n);
    const records = [
      { type: 'selection', ...selection },
      ...(costUsd ? [shell(status ? 'ls' : 'git commit -m work'), { type: 'usage', costUsd }] : []),
    ];
    return run(n + 1, n * 3600, { status, instance, records });
  });

/** Twenty healthy sessions, twenty in which the selector fights its guard, and twenty after the fix. */
export const beforeAndAfter = () =>
  sessions(60, (n) => {
    const scope = n < 40 ? 'quick' : ['quick', 'standard', 'extended'][n % 3];
    const healthy = { category: mixed(n), recommended: mixed(n), choices: { scope }, costUsd: 0.5 };
    if (n < 20 || n >= 40) return healthy;
    if (n >= 31)
      return {
        ...healthy,
        category: 'infrastructure',
        recommended: 'infrastructure',
        status: n > 35 ? 'idle' : undefined,
      };
    return {
      ...healthy,
      recommended: 'infrastructure',
      category: n % 2 ? 'code' : 'content',
      pivotReason: n < 25 ? 'diversity guard' : undefined,
    };
  });
