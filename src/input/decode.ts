import { InputError } from '../util/errors.ts';
import type { Codec } from './codecs.ts';
import { INFLATES_ABSURDLY } from './limits.ts';
import { asBuffer } from './store.ts';

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

// Small slices bound what one step of a decoder can put out.
const SLICE_BYTES = 32 * 1024;

/** Decodes up to `limit` bytes. What comes before a cut or damage is handed over before the error is thrown. */
export async function* decode(chunks: Chunks, codec: Codec, limit: number): AsyncGenerator<Buffer> {
  const output: Buffer[] = [];
  let total = 0;
  const decoder = await codec.create((bytes) => {
    total += bytes.length;
    if (bytes.length > 0 && total <= limit) output.push(asBuffer(bytes));
  });

  async function* step(run: () => void | Promise<void>, fault: string): AsyncGenerator<Buffer> {
    let failure: unknown;
    try {
      await run();
    } catch (error) {
      failure = error instanceof InputError ? error : new InputError(`its ${codec.name} data is ${fault}`);
    }
    if (total > limit) throw new InputError(INFLATES_ABSURDLY);
    yield* output.splice(0);
    if (failure) throw failure;
  }

  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
      yield* step(() => decoder.push(Buffer.from(chunk.subarray(start, start + SLICE_BYTES))), 'damaged');
    }
  }
  yield* step(decoder.end, 'cut off');
}
