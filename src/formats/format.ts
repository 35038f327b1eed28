import type { Fields } from '../input/json/pick.ts';
import type { JsonObject } from '../util/json.ts';
import type { Event } from './event.ts';

/** Where a reader puts what it finds. */
export interface Sink {
  emit(event: Event): void;
  /**
   * In a file of many cycles: what follows belongs to the cycle with this key, new or seen before.
   * Without a key it is a new cycle, which ends at the next `select`.
   */
  select(key?: string): void;
  /** Counts a record of a type that the reader does not know. */
  unknown(type: string): void;
  problem(line: number, message: string): void;
}

/** Turns one file into events. It translates and never judges. */
export interface Reader {
  record?(record: JsonObject, line: number): void;
  /** A line that is not JSON. Without this method such a line is reported as damaged. */
  text?(text: string, line: number): void;
  end?(): void;
}

export interface Format {
  /** The `format` of its cycles in a report. */
  name: string;
  /** Whether a record, or a line of text, can only be this producer's. The first that is claimed decides the file. */
  claimsRecord?(record: JsonObject): boolean;
  claimsText?(text: string): boolean;
  /** If its reader looks at no other fields of a record, large inputs are read faster by building only these. */
  fields?: Fields;
  /** `source` is the file's name as shown in the report. */
  createReader(sink: Sink, source: string): Reader;
}
