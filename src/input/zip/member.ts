import type { MessagePort } from 'node:worker_threads';
import { InputError } from '../../util/errors.ts';
import { DEFLATE } from '../codecs.ts';
import { type Chunks, decode } from '../decode.ts';
import { MB } from '../limits.ts';
import type { Member } from '../source.ts';
import { readStore } from '../store.ts';

type Zlib = typeof import('node:zlib');
let loadedZlib: Zlib | undefined;

const DAMAGED = 'this member of the ZIP is damaged';

let closedPort: MessagePort | undefined;

/** Frees a buffer now, by posting it to nobody. The collector would let 64 MB of them pile up in each thread. */
function free({ buffer }: Buffer): void {
  if (buffer.byteLength <= Buffer.poolSize) return;
  if (!closedPort) {
    closedPort = new MessageChannel().port1;
    closedPort.close();
  }
  closedPort.postMessage(null, [buffer as ArrayBuffer]);
}

/** One call is several times cheaper than a stream, and most members are small. */
function* inflateAtOnce(zlib: Zlib, stored: Iterable<Buffer>, length: number): Generator<Buffer> {
  for (const whole of stored) {
    let inflated: Buffer;
    try {
      inflated = zlib.inflateRawSync(whole, { maxOutputLength: length + 1, chunkSize: Math.max(length + 1, 64) });
    } catch {
      throw new InputError(`${DAMAGED}: it does not inflate to its stated size`);
    }
    yield inflated;
    free(inflated);
  }
}

/** A member's unpacked bytes, checked against the size and checksum that the archive states. */
export async function* readMember(member: Member): AsyncGenerator<Buffer> {
  loadedZlib ??= await import('node:zlib');
  const zlib = loadedZlib;
  const stored = readStore(member.archive, member.start, member.start + member.length);
  const isSmall = member.length <= MB && member.unpackedLength <= 8 * MB;
  let chunks: Chunks = stored;
  if (member.deflated) {
    chunks = isSmall
      ? inflateAtOnce(zlib, stored, member.unpackedLength)
      : decode(stored, DEFLATE, member.unpackedLength);
  }

  let length = 0;
  let crc = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    // Node has crc32 from 20.15.
    crc = zlib.crc32?.(chunk, crc) ?? member.crc;
    if (length === member.unpackedLength && crc !== member.crc)
      throw new InputError(`${DAMAGED}: its checksum is wrong`);
    if (chunk.length > 0) yield chunk;
  }
  if (length !== member.unpackedLength) throw new InputError(`${DAMAGED}: it is not of its stated size`);
}
