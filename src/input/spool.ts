import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../util/errors.ts';
import { LIMITS, megabytes } from './limits.ts';
import type { Store } from './source.ts';
import { describeError } from './system-error.ts';

/** Keeps input that can be read only once, so that it can be read again and from any thread. */
export interface Spool {
  /** One call at a time. */
  keep(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<{ location: Store; size: number }>;
  close(): void;
}

/** A private file that has no name, so nothing is left behind however the process ends. */
function openNameless(): number {
  const folder = mkdtempSync(join(tmpdir(), 'cycle-inspect-'));
  try {
    return openSync(join(folder, 'spool'), 'ax+', 0o600);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Shared memory reaches a worker thread without a copy. */
function share(chunks: Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(new SharedArrayBuffer(size));
  bytes.set(Buffer.concat(chunks));
  return bytes;
}

export function createSpool(): Spool {
  let fd: number | undefined;
  let inMemory = 0;
  let onDisk = 0;

  function write(chunk: Uint8Array): void {
    if (onDisk + chunk.length > LIMITS.spoolBytes) {
      throw new InputError(
        `it is over the limit of ${megabytes(LIMITS.spoolBytes)} for what is piped, downloaded or redacted`,
      );
    }
    try {
      fd ??= openNameless();
      writeFileSync(fd, chunk);
    } catch (error) {
      // How much of the chunk was written is unknown, so no later position could be trusted.
      onDisk = Number.POSITIVE_INFINITY;
      throw new InputError(`it cannot be held in the temporary folder: ${describeError(error)}`);
    }
    onDisk += chunk.length;
  }

  return {
    async keep(chunks) {
      const start = onDisk;
      const held: Uint8Array[] = [];
      let size = 0;
      const fits = (): boolean => inMemory + size <= LIMITS.spoolMemoryBytes;
      for await (const chunk of chunks) {
        size += chunk.length;
        if (fits()) held.push(Buffer.from(chunk));
        else for (const each of [...held.splice(0), chunk]) write(each);
      }
      if (fd !== undefined && !fits()) return { location: { kind: 'spool', fd, start, length: size }, size };
      inMemory += size;
      return { location: { kind: 'memory', bytes: share(held, size) }, size };
    },
    close() {
      if (fd !== undefined) closeSync(fd);
      fd = undefined;
    },
  };
}
