import { isObject, type JsonObject } from '../../util/json.ts';
import type { Picker } from './pick.ts';

export interface RecordHandler {
  record(value: JsonObject, line: number): void;
  /** A line that holds no record, or all the lines of a pretty-printed one that is broken. Never blank. */
  text(text: string, line: number): void;
  problem(line: number, message: string): void;
  /** Builds just the fields that the handler needs, once it knows which. */
  picker?(): Picker | undefined;
}

/** The keys of a page of the dashboard's API. */
const PAGE_KEYS = ['items', 'total', 'limit', 'offset', 'daily'];

/** The start of an array of records, or of a page. */
export const OPENS_LIST = new RegExp(String.raw`^\s*(?:\[\s*(?:[{\]]|$)|\{\s*"(?:${PAGE_KEYS.join('|')})"\s*:)`);

export function handItem(handler: RecordHandler, item: unknown, line: number): void {
  if (isObject(item)) handler.record(item, line);
  else handler.text(JSON.stringify(item), line);
}

/** Hands over a record, or each record of a page. */
export function handObject(handler: RecordHandler, value: JsonObject, line: number): void {
  if (Array.isArray(value.items) && Object.keys(value).every((key) => PAGE_KEYS.includes(key))) {
    for (const item of value.items) handItem(handler, item, line);
  } else handler.record(value, line);
}
