export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const WITHOUT_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/;

/** Milliseconds since the epoch. A time without a zone is read as UTC, so no result depends on the machine's zone. */
export function asTime(value: unknown): number | null {
  // `Date.parse` would guess at a date such as 01/06/2026.
  if (typeof value !== 'string' || value[4] !== '-') return null;
  const time = Date.parse(!value.endsWith('Z') && WITHOUT_ZONE.test(value) ? `${value.replace(' ', 'T')}Z` : value);
  return Number.isNaN(time) ? null : time;
}

export const toIso = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());
