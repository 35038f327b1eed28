import { readChunks } from '../../input/chunks.ts';
import { splitLines } from '../../input/lines.ts';
import type { Source } from '../../input/source.ts';
import { searchFor } from './needles.ts';
import { readTexts } from './rewrite.ts';
import { createRewriter } from './rewriter.ts';

const QUOTE = 0x22;
const LONGEST_FIELD = 400;
/** Fields that producers repeat in every record, and whose meaning does not depend on their neighbours. */
const ENVELOPE = /^"(?:cwd|gitBranch|slug|version|model|agentId|sessionId|session_id)":"[^"\\]*"$/;

/** The bounds of the `"key":"value"` around a position, if it is short. */
function fieldAround(bytes: Buffer, at: number, start: number, end: number): [number, number] {
  let from = at;
  let to = at;
  for (let quotes = 0; quotes < 3 && from > Math.max(start, at - LONGEST_FIELD); )
    if (bytes[--from] === QUOTE) quotes++;
  while (to < Math.min(end - 1, at + LONGEST_FIELD) && bytes[to] !== QUOTE) to++;
  return [from, to + 1];
}

/** A whole record on one line. Text, pretty-printed JSON and a log's chunks take their meaning from other lines. */
const standsAlone = (line: string): boolean => line.startsWith('{"') && !line.slice(0, 200).includes('"chunk":');

/** As `readTexts`, but it may skip the texts that hold none of the words, and so runs at nearly the speed of reading. */
export async function readTextsWith(
  source: Source,
  words: string[],
  read: (text: string, context: string) => void,
): Promise<void> {
  const search = searchFor(words);
  const rewriter = createRewriter(
    (text, context) => {
      read(text, context);
      return text;
    },
    () => {},
  );
  const seenFields = new Set<string>();
  let needsAll = false;
  let viewed: Buffer | undefined;
  let view: DataView;

  const lines = splitLines((bytes, start, end) => {
    if (bytes !== viewed) view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    viewed = bytes;
    const hits: number[] = [];
    for (let at = search(view, start, end); at !== -1; ) {
      const [from, to] = fieldAround(bytes, at, start, end);
      const field = bytes.toString('latin1', from, to);
      const isSeen = seenFields.has(field);
      if (!isSeen) hits.push(at - start);
      if (!isSeen && ENVELOPE.test(field)) seenFields.add(field);
      at = search(view, Math.max(to, at + 1), end);
    }
    if (hits.length === 0) return;
    const line = bytes.toString('latin1', start, end);
    if (!standsAlone(line)) needsAll = true;
    let next = 0;
    rewriter.line(`${line}\n`, (from, to) => {
      while ((hits[next] ?? to) < from) next++;
      return (hits[next] ?? to) < to;
    });
  });

  for await (const chunk of readChunks(source)) {
    lines.push(chunk);
    if (needsAll) break;
  }
  lines.end();
  rewriter.end();
  if (needsAll) await readTexts(source, read);
}
