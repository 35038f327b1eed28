import { closeSync, openSync, readSync } from 'node:fs';
import { InputError } from '../util/errors.ts';
import { MB } from './limits.ts';
import type { Store } from './source.ts';
import { describeError } from './system-error.ts';

export interface OpenStore {
  /** Fills `target` from a position, and says how many bytes there were. */
  read(target: Uint8Array, position: number): number;
  close(): void;
}

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export function openStore(store: Store): OpenStore {
  if (store.kind === 'memory') {
    const bytes = asBuffer(store.bytes);
    return { read: (target, position) => bytes.subarray(position).copy(target), close() {} };
  }
  const fd = store.kind === 'file' ? openSync(store.path, 'r') : store.fd;
  const start = store.kind === 'file' ? 0 : store.start;
  const length = store.length ?? Number.POSITIVE_INFINITY;
  return {
    read: (target, position) =>
      position < length ? readSync(fd, target, 0, Math.min(target.length, length - position), start + position) : 0,
    close() {
      if (store.kind === 'file') closeSync(fd);
    },
  };
}

// A buffer is lent to one reading at a time: a fresh one for each file costs more than reading the file.
const spareBuffers: Buffer[] = [];

/** A store's bytes as they are. A chunk is valid only until the next is asked for. */
export function* readStore(store: Store, start = 0, end = Number.POSITIVE_INFINITY): Generator<Buffer> {
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafeSlow(MB);
  let opened: OpenStore | undefined;
  try {
    opened = openStore(store);
    for (let position = start; position < end; ) {
      const length = opened.read(buffer.subarray(0, Math.min(MB, end - position)), position);
      if (length === 0) return;
      position += length;
      yield buffer.subarray(0, length);
    }
  } catch (error) {
    throw new InputError(describeError(error));
  } finally {
    spareBuffers.push(buffer);
    opened?.close();
  }
}
