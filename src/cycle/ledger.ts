import type { Tokens } from '../formats/event.ts';
import type { Request } from './usage.ts';

const WIDTH = 6;

/** Packs the requests that have an id, so that they cross threads as one block of memory. */
export function packLedger(requests: Request[]): Float64Array {
  const named = requests.filter(({ id }) => id !== 0);
  const ledger = new Float64Array(named.length * WIDTH);
  named.forEach(({ id, tokens, costUsd }, index) => {
    ledger.set([id, tokens.input, tokens.output, tokens.cacheRead, tokens.cacheWrite, costUsd ?? 0], index * WIDTH);
  });
  return ledger;
}

export function ledgerIds(ledger: Float64Array): number[] {
  const ids: number[] = [];
  for (let at = 0; at < ledger.length; at += WIDTH) ids.push(ledger[at] as number);
  return ids;
}

export function ledgerEntry(ledger: Float64Array, index: number): Tokens & { costUsd: number } {
  const [input = 0, output = 0, cacheRead = 0, cacheWrite = 0, costUsd = 0] = ledger.subarray(
    index * WIDTH + 1,
    (index + 1) * WIDTH,
  );
  return { input, output, cacheRead, cacheWrite, costUsd };
}
