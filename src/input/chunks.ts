import { InputError } from '../util/errors.ts';
import { codecFor } from './codecs.ts';
import { type Chunks, decode } from './decode.ts';
import { inflationLimit, LIMITS } from './limits.ts';
import type { Source } from './source.ts';
import { readStore } from './store.ts';
import { readMember } from './zip/member.ts';

/** Takes off each layer that the first bytes announce. */
async function* unwrap(chunks: Chunks, limit: number, layers: number): AsyncGenerator<Buffer> {
  const rest = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  try {
    const first = await rest.next();
    if (first.done) return;
    async function* all(): AsyncGenerator<Buffer> {
      for (let next = first; !next.done; next = await rest.next()) yield next.value;
    }
    const codec = codecFor(first.value);
    if (codec && layers === LIMITS.layers) throw new InputError(`it is compressed more than ${layers} times over`);
    yield* codec ? unwrap(decode(all(), codec, limit), limit, layers + 1) : all();
  } finally {
    await rest.return?.();
  }
}

/**
 * The content of a source, decompressed, as UTF-8. A chunk is valid only until the next is asked for.
 * Throws InputError where it cannot be read on.
 */
export function readChunks({ location, size }: Source): AsyncIterable<Buffer> {
  return unwrap(location.kind === 'member' ? readMember(location) : readStore(location), inflationLimit(size), 0);
}
