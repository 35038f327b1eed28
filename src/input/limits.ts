import { InputError } from '../util/errors.ts';
import { number } from '../util/words.ts';

export const MB = 1024 * 1024;

/** Every limit on input, each set well above real use. docs/inputs.md states the same figures. */
export const LIMITS = {
  /** One line, or one record that spans lines. */
  recordBytes: 128 * MB,
  /** Objects and arrays inside each other. */
  nesting: 1000,
  /** Compressed data may grow to this size, or to `inflation` times its own, whichever is more. */
  freeInflationBytes: 100 * MB,
  inflation: 500,
  /** Compression inside compression, and ZIPs inside ZIPs. */
  layers: 3,
  /** The history that a zstd frame may ask its reader to keep. */
  zstdWindowBytes: 128 * MB,
  /** All the members of one ZIP, unpacked. */
  archiveBytes: 65_536 * MB,
  /** The members of one ZIP, or the rows of one dashboard. */
  members: 200_000,
  /** All piped and downloaded input of one run, and the part of it that is held in memory. */
  spoolBytes: 4096 * MB,
  spoolMemoryBytes: 16 * MB,
  /** One answer of a dashboard, how long it may take, and how long it may stay silent. */
  responseBytes: 128 * MB,
  answerMs: 600_000,
  silenceMs: 20_000,
};

export const inflationLimit = (storedBytes: number): number =>
  Math.max(LIMITS.freeInflationBytes, storedBytes * LIMITS.inflation);

export const INFLATES_ABSURDLY = `it inflates to over ${LIMITS.inflation} times its size, which is past the limit`;

export const megabytes = (bytes: number): string => `${number(bytes / MB)} MB`;

export function checkRecordSize(bytes: number, line: number): void {
  if (bytes <= LIMITS.recordBytes) return;
  throw new InputError(`the record at line ${line} is longer than the limit of ${megabytes(LIMITS.recordBytes)}`);
}
