import { CommanderError } from 'commander';
import type { Config } from '../config/settings.ts';
import { createRedactor } from '../redact/redactor.ts';
import { InputError } from '../util/errors.ts';
import { oneLine, printable } from '../util/printable.ts';
import { tell } from './messages.ts';

let redaction: Config['redaction'];

export function maskErrorsBy(config: Config | undefined): void {
  redaction = config?.redaction;
}

const masked = (text: string): string => createRedactor(redaction).mask(text);

export const tellError = (message: string): void => tell(oneLine(masked(message)));

/** Says in one line why the run ends, and sets the exit code. */
export function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return;
  if (error instanceof InputError) tellError(error.message);
  else if (process.env.CYCLE_INSPECT_DEBUG) tell(printable(masked(`${(error as Error).stack}`)));
  else tellError(`a fault in cycle-inspect itself: ${error} (CYCLE_INSPECT_DEBUG=1 shows where)`);
}
