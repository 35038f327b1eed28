import { MB } from '../input/limits.ts';

/** Below this, a run is over before tuning pays for itself. */
const WORTH_TUNING = 4 * MB;

/** V8's defaults suit a server that runs for days. These suit a run of seconds whose threads use every core. */
export async function tuneEngine(inputBytes: number): Promise<void> {
  if (inputBytes < WORTH_TUNING) return;
  const { setFlagsFromString } = await import('node:v8');
  // By default the heap grows to four times what is alive.
  setFlagsFromString('--heap-growing-percent=30');
  // Node 20 spends a third of such a run optimising code that is barely warm. Later versions lack the flag.
  if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=700000');
}
