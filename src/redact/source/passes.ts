import { readChunks } from '../../input/chunks.ts';
import { splitLines } from '../../input/lines.ts';
import type { Source } from '../../input/source.ts';
import { standsAlone } from './json-line.ts';
import type { NeedleSearch } from './needles.ts';
import { createRewriter, type Edit, type Rewriter } from './rewriter.ts';

// The passes over a whole source: one that rewrites it, and one that only reads.

/** Hands each line to a rewriter, and pauses after each chunk. */
async function* feed(chunks: AsyncIterable<Buffer>, rewriter: Rewriter, search?: NeedleSearch): AsyncGenerator<void> {
  let lineEnd = '\n';
  const lines = splitLines((bytes, start, end) => {
    const line =
      end < bytes.length ? bytes.toString('latin1', start, end + 1) : bytes.toString('latin1', start, end) + lineEnd;
    if (search && search(bytes, start, end) === -1 && standsAlone(bytes, start, end)) rewriter.keep(line);
    else rewriter.line(line);
  });
  for await (const chunk of chunks) yield lines.push(chunk);
  lineEnd = '';
  lines.end();
  yield rewriter.end();
}

/** A source with its texts passed through `edit`, line for line. Records in which `search` finds nothing stay as they are. */
export async function* rewrite(
  chunks: AsyncIterable<Buffer>,
  edit: Edit,
  search?: NeedleSearch,
): AsyncGenerator<Buffer> {
  let output = '';
  const rewriter = createRewriter(edit, (bytes) => {
    output += bytes;
  });
  for await (const _ of feed(chunks, rewriter, search)) {
    if (output) yield Buffer.from(output, 'latin1');
    output = '';
  }
}

export type Read = (text: string, context: string) => void;

/** A rewriter that only reads. */
export function createReader(read: Read): Rewriter {
  const edit: Edit = (text, context) => {
    read(text, context);
    return text;
  };
  return createRewriter(edit, () => {});
}

/** Shows every text of a source to `read`, in the pieces that `rewrite` would edit. */
export async function readTexts(source: Source, read: Read): Promise<void> {
  for await (const _ of feed(readChunks(source), createReader(read)));
}
