import { MB } from '../input/limits.ts';

// V8's defaults suit a server that runs for days, and not a run of seconds.

/** Below this, a run is over before tuning pays for itself. */
const WORTH_TUNING = 4 * MB;

async function setFlag(flag: string, inputBytes: number): Promise<void> {
  if (inputBytes >= WORTH_TUNING) (await import('node:v8')).setFlagsFromString(flag);
}

/** By default the heap grows to four times what is alive. */
export const tuneHeap = (inputBytes: number): Promise<void> => setFlag('--heap-growing-percent=30', inputBytes);

/** Node 20 optimises code that is barely warm, which costs a third of a run that has no core to spare for it. */
export async function tuneForThreads(inputBytes: number): Promise<void> {
  await tuneHeap(inputBytes);
  // Later versions lack the flag.
  if (process.versions.v8.startsWith('11.3.')) await setFlag('--interrupt-budget=700000', inputBytes);
}
