import type { Config } from '../config/settings.ts';

export type RedactionOptions = NonNullable<Config['redaction']>;

/** A value that a transcript shows to be secret. Plain data, so it can cross threads. */
export interface KnownValue {
  value: string;
  kind: string;
}

/** A stretch of a text that must be masked. */
export interface Range {
  start: number;
  end: number;
  kind: string;
}
