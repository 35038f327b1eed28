import { writeFile } from 'node:fs/promises';
import type { Source } from '../input/source.ts';

type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Writes to standard output, or to a private file. A chunk is written before the next is asked for. */
export async function writeOutput(chunks: Chunks, options: { path?: string; inputs: Source[] }): Promise<void> {
  if (options.path) return writeFile(options.path, chunks, { mode: 0o600 });
  for await (const chunk of chunks) await new Promise((resolve) => process.stdout.write(chunk, resolve));
}
