import { readChunks } from '../../input/chunks.ts';
import { splitLines } from '../../input/lines.ts';
import type { Source } from '../../input/source.ts';
import { createRewriter, type Edit } from './rewriter.ts';

/** A source with every text passed through `edit`, line for line. With no `keep`, nothing is given back. */
export async function* rewrite(source: Source, edit: Edit, keep = true): AsyncGenerator<Buffer> {
  let output = '';
  let lineEnd = '\n';
  const rewriter = createRewriter(edit, (bytes) => {
    if (keep) output += bytes;
  });
  const lines = splitLines((bytes, start, end) =>
    rewriter.line(
      end < bytes.length ? bytes.toString('latin1', start, end + 1) : bytes.toString('latin1', start, end) + lineEnd,
    ),
  );
  for await (const chunk of readChunks(source)) {
    lines.push(chunk);
    if (output) yield Buffer.from(output, 'latin1');
    output = '';
  }
  lineEnd = '';
  lines.end();
  rewriter.end();
  if (output) yield Buffer.from(output, 'latin1');
}

/** Shows every text of a source to `read`, in the pieces that `rewrite` would edit. */
export async function readTexts(source: Source, read: (text: string, context: string) => void): Promise<void> {
  const edit: Edit = (text, context) => {
    read(text, context);
    return text;
  };
  await rewrite(source, edit, false).next();
}
