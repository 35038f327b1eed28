import { closeSync, openSync, readSync } from 'node:fs';
import type { Source } from './source.ts';

const spare: Buffer[] = [];

/** The content of a source, decompressed. A chunk is valid only until the next is asked for. */
export async function* readChunks({ location }: Source): AsyncIterable<Buffer> {
  if (location.kind === 'memory') {
    yield Buffer.from(location.bytes.buffer, location.bytes.byteOffset, location.bytes.length);
    return;
  }
  const fd = openSync(location.path, 'r');
  const buffer = spare.pop() ?? Buffer.allocUnsafeSlow(1 << 20);
  try {
    for (let length = readSync(fd, buffer); length > 0; length = readSync(fd, buffer)) yield buffer.subarray(0, length);
  } finally {
    spare.push(buffer);
    closeSync(fd);
  }
}
