import { type JsonObject, parseJson } from '../../util/json.ts';
import type { RecordedStatus } from '../event.ts';

/** The API writes camelCase and SQL writes snake_case. Readers see camelCase. */
export const camelCased = (row: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [key.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase()), value]),
  );

/** Some SQL clients export a JSON column as text. */
export const jsonColumn = (value: unknown): unknown =>
  typeof value === 'string' ? (parseJson(value) ?? value) : value;

export const STATUSES = new Map<unknown, RecordedStatus>([
  ['running', 'running'],
  ['succeeded', 'succeeded'],
  ['completed', 'succeeded'],
  ['resolved', 'succeeded'],
  ['done', 'succeeded'],
  ['failed', 'failed'],
  ['escalated', 'failed'],
  ['timed_out', 'timed-out'],
  ['cancelled', 'cancelled'],
  ['interrupted', 'cancelled'],
  ['skipped', 'skipped'],
]);
