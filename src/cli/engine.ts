import { MB } from '../input/limits.ts';

// V8's defaults suit a server that runs for days, and not a run of seconds.

/** Below this, a run is over before tuning pays for itself. */
const WORTH_TUNING = 4 * MB;
const V8_MAJOR = Number.parseInt(process.versions.v8, 10);

async function setFlag(flag: string, inputBytes: number): Promise<void> {
  if (inputBytes >= WORTH_TUNING) (await import('node:v8')).setFlagsFromString(flag);
}

export async function tuneHeap(inputBytes: number): Promise<void> {
  // By default the heap grows to four times what is alive.
  await setFlag('--heap-growing-percent=30', inputBytes);
  // From Node 24, its part for new objects grows by over 100 MB.
  if (V8_MAJOR >= 13) await setFlag('--semi-space-growth-factor=1', inputBytes);
}

/** Node 20 optimises code that is barely warm, which costs a third of a run that has no core to spare for it. */
export async function tuneForThreads(inputBytes: number): Promise<void> {
  await tuneHeap(inputBytes);
  // Later versions lack the flag.
  if (process.versions.v8.startsWith('11.3.')) await setFlag('--interrupt-budget=700000', inputBytes);
}
