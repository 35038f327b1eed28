import type { JsonObject } from '../../util/json.ts';
import { DeferredText } from './deferred.ts';
import {
  COMMA,
  endOfKey,
  endOfString,
  endOfValue,
  type Line,
  NOT_PLAIN,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  TO_CLOSER,
} from './scan.ts';

/**
 * Marks a field that is kept whole, or with `inside` the fields to keep of it. An array's are those of its objects.
 * With `deferred`, a long string there comes as a `DeferredText`.
 */
export type Keep = (inside?: Fields, long?: 'deferred') => unknown;

/**
 * The fields to keep, as in `(keep) => ({ type: keep(), message: keep(MESSAGE) })`. It is a function so that it can
 * also make each blank record: objects from one literal have one shape, which makes their readers much faster.
 */
export type Fields = (keep: Keep) => JsonObject;

/** A line's record with only the wanted fields, or undefined if the line must be parsed whole. */
export type Picker = (bytes: Buffer, start: number, end: number) => JsonObject | undefined;

interface Field {
  key: string;
  inside: Table | undefined;
  isDeferred: boolean;
  /** The last short string that it held. Most repeat from record to record, and need not be decoded again. */
  last: string;
  /** Another field in the same slot of the table. */
  next: Field | undefined;
}

interface Table {
  fields: Fields;
  slots: (Field | undefined)[];
}

interface Cursor extends Line {
  /** The position after the value that was read last, or NOT_PLAIN. */
  at: number;
}

const SLOTS = 128;
const LONGEST_REPEATED = 200;
const LONGEST_AT_ONCE = 1000;
const LONGEST_EXACT_INTEGER = 15;

const slotOf = (length: number, first: number, last: number): number => (length * 31 + first * 7 + last) % SLOTS;

const BLANK: Keep = () => undefined;

function tabulate(fields: Fields): Table {
  const slots: Table['slots'] = new Array(SLOTS).fill(undefined);
  for (const [key, kept] of Object.entries(fields((...kept) => kept))) {
    const [inside, long] = kept as Parameters<Keep>;
    const slot = slotOf(key.length, key.charCodeAt(0), key.charCodeAt(key.length - 1));
    slots[slot] = { key, inside: inside && tabulate(inside), isDeferred: Boolean(long), last: '', next: slots[slot] };
  }
  return { fields, slots };
}

function spells(bytes: Buffer, start: number, end: number, text: string): boolean {
  if (text.length !== end - start) return false;
  for (let at = text.length - 1; at >= 0; at--) if (text.charCodeAt(at) !== bytes[start + at]) return false;
  return true;
}

function readString(cursor: Cursor, start: number, field: Field): unknown {
  const { bytes, escapes } = cursor;
  const end = endOfString(cursor, start);
  cursor.at = end;
  if (end === NOT_PLAIN) return undefined;
  if (field.isDeferred && end - start > LONGEST_AT_ONCE) return new DeferredText(bytes, start, end);
  if (cursor.escapes !== escapes) return JSON.parse(bytes.toString('utf8', start, end));
  if (spells(bytes, start + 1, end - 1, field.last)) return field.last;
  const text = bytes.toString('utf8', start + 1, end - 1);
  // Only a text of one byte a character can be compared with bytes.
  if (text.length === end - start - 2 && text.length <= LONGEST_REPEATED) field.last = text;
  return text;
}

function readWhole(cursor: Cursor, start: number): unknown {
  const { bytes } = cursor;
  const end = endOfValue(cursor, start, 0);
  cursor.at = end;
  if (end === NOT_PLAIN) return undefined;
  if (bytes[start] === 0x6e) return null;
  if (bytes[start] === 0x74 || bytes[start] === 0x66) return bytes[start] === 0x74;
  let integer = 0;
  for (let at = start; at < end; at++) {
    const digit = (bytes[at] as number) - 0x30;
    if (digit < 0 || digit > 9 || at - start >= LONGEST_EXACT_INTEGER)
      return JSON.parse(bytes.toString('utf8', start, end));
    integer = integer * 10 + digit;
  }
  return integer;
}

/** Steps over the comma after an item. At the end of the list it steps over the bracket, and returns false. */
function goesOn(cursor: Cursor, opener: number): boolean {
  const byte = cursor.at === NOT_PLAIN || cursor.at >= cursor.end ? 0 : cursor.bytes[cursor.at];
  cursor.at = byte === COMMA || byte === opener + TO_CLOSER ? cursor.at + 1 : NOT_PLAIN;
  return byte === COMMA;
}

function readObject(cursor: Cursor, start: number, { fields, slots }: Table): JsonObject {
  const { bytes } = cursor;
  const object = fields(BLANK);
  cursor.at = start + 1;
  do {
    const { at: quote, escapes } = cursor;
    const value = endOfKey(cursor, quote);
    // A key with an escape could spell any name.
    if (value === NOT_PLAIN || cursor.escapes !== escapes) {
      cursor.at = NOT_PLAIN;
      break;
    }
    let field = slots[slotOf(value - quote - 3, bytes[quote + 1] as number, bytes[value - 3] as number)];
    while (field && !spells(bytes, quote + 1, value - 2, field.key)) field = field.next;
    if (field) object[field.key] = readValue(cursor, value, field, true);
    else cursor.at = endOfValue(cursor, value, 0);
  } while (goesOn(cursor, OPEN_OBJECT));
  return object;
}

function readValue(cursor: Cursor, start: number, field: Field, mayBeList: boolean): unknown {
  const opener = cursor.bytes[start] as number;
  if (opener === QUOTE) return readString(cursor, start, field);
  if (!field.inside || cursor.bytes[start + 1] === opener + TO_CLOSER) return readWhole(cursor, start);
  if (opener === OPEN_OBJECT) return readObject(cursor, start, field.inside);
  if (opener !== OPEN_ARRAY || !mayBeList) return readWhole(cursor, start);
  const items: unknown[] = [];
  cursor.at = start + 1;
  do items.push(readValue(cursor, cursor.at, field, false));
  while (goesOn(cursor, OPEN_ARRAY));
  return items;
}

/**
 * Builds only the wanted fields of a record, which is several times less than most records hold. The rest of the line
 * is checked all the same, so that a line is taken only if `JSON.parse` would take it.
 */
export function createPicker(fields: Fields): Picker {
  const table = tabulate(fields);
  const none = Buffer.alloc(0);
  const cursor: Cursor = { bytes: none, view: new DataView(none.buffer), end: 0, escapes: 0, at: 0 };
  return (bytes, start, end) => {
    if (bytes !== cursor.bytes) cursor.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    cursor.bytes = bytes;
    cursor.end = bytes[end - 1] === 0x0d ? end - 1 : end;
    cursor.escapes = 0;
    const record = bytes[start] === OPEN_OBJECT ? readObject(cursor, start, table) : undefined;
    // A record without any of the fields is something else, such as a page of records.
    if (cursor.at === cursor.end) for (const key in record) if (record[key] !== undefined) return record;
    return undefined;
  };
}
