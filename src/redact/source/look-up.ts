import { readChunks } from '../../input/chunks.ts';
import { splitLines } from '../../input/lines.ts';
import type { Source } from '../../input/source.ts';
import { memoizeByObject } from '../../util/memoize.ts';
import { standsAlone } from './json-line.ts';
import { searchFor } from './needles.ts';
import { createReader, type Read, readTexts } from './passes.ts';

const QUOTE = 0x22;
const LONGEST_FIELD = 400;
/** Fields that producers repeat in every record, and whose meaning does not depend on their neighbours. */
const ENVELOPE = /^"(?:cwd|gitBranch|slug|version|model|agentId|sessionId|session_id)":"[^"\\]*"$/;

/** Every member of a ZIP is searched for the same words. */
const searchOf = memoizeByObject((words: string[]) => searchFor(words));

/** The bounds of the `"key":"value"` around a position, if it is short. */
function fieldAround(bytes: Buffer, at: number, start: number, end: number): [number, number] {
  let from = at;
  let to = at;
  for (let quotes = 0; quotes < 3 && from > Math.max(start, at - LONGEST_FIELD); )
    if (bytes[--from] === QUOTE) quotes++;
  while (to < Math.min(end - 1, at + LONGEST_FIELD) && bytes[to] !== QUOTE) to++;
  return [from, to + 1];
}

/** As `readTexts`, but it may skip the texts that hold none of the words, and so runs at nearly the speed of reading. */
export async function readTextsWith(source: Source, words: string[], read: Read): Promise<void> {
  const search = searchOf(words);
  const rewriter = createReader(read);
  const seenFields = new Set<string>();
  let needsAll = false;

  const lines = splitLines((bytes, start, end) => {
    const hits: number[] = [];
    for (let at = search(bytes, start, end); at !== -1; ) {
      const [from, to] = fieldAround(bytes, at, start, end);
      const field = bytes.toString('latin1', from, to);
      const isSeen = seenFields.has(field);
      if (!isSeen) hits.push(at - start);
      if (!isSeen && ENVELOPE.test(field)) seenFields.add(field);
      at = search(bytes, Math.max(to, at + 1), end);
    }
    if (hits.length === 0) return;
    const line = bytes.toString('latin1', start, end);
    if (!standsAlone(bytes, start, end)) needsAll = true;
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
