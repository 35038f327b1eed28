import { InputError } from '../util/errors.ts';
import { readChunks } from './chunks.ts';
import { readByDocument } from './json/by-document.ts';
import { readByLine } from './json/by-line.ts';
import { OPENS_LIST, type RecordHandler } from './json/handler.ts';
import type { ChunkSink } from './lines.ts';
import type { Source } from './source.ts';

export type { RecordHandler };

/** Whether a file is one big JSON document, and not JSONL whose first line merely looks like the start of one. */
function isDocument(head: Buffer): boolean {
  if (!OPENS_LIST.test(head.toString('utf8', 0, 256))) return false;
  const firstEnd = head.indexOf('\n');
  if (firstEnd === -1) return true;
  const around = head.toString('utf8', Math.max(firstEnd - 2, 0), firstEnd + 32);
  const [before = '', after = ''] = around.split(/\r?\n(?=\{")/);
  return !after || /[[,]$/.test(before) || OPENS_LIST.test(after);
}

/** A tar or a stored ZIP shows its members' records, which would run together as one file's. */
const isArchive = (head: Buffer): boolean =>
  head.toString('latin1', 256, 262) === '\0ustar' || head.toString('latin1', 0, 4) === 'PK\x03\x04';

/** Tells a source that has only faults from an empty one. */
function watch(handler: RecordHandler): { watched: RecordHandler; faultOfAll(): string | undefined } {
  let hasItems = false;
  let fault: string | undefined;
  const watched: RecordHandler = {
    picker: handler.picker,
    record(value, line) {
      hasItems = true;
      handler.record(value, line);
    },
    text(text, line) {
      hasItems = true;
      handler.text(text, line);
    },
    problem(line, message) {
      fault ??= message;
      handler.problem(line, message);
    },
  };
  return { watched, faultOfAll: () => (hasItems ? undefined : fault) };
}

/**
 * Hands over each record of a source with its first line, however the records are laid out. Blank lines are left out.
 * It pauses after each chunk. Where the source cannot be read on, it throws InputError once all that came before is
 * handed over.
 */
export async function* streamRecords(source: Source, handler: RecordHandler): AsyncGenerator<void, void> {
  const { watched, faultOfAll } = watch(handler);
  let reader: ChunkSink | undefined;
  let isWaiting = true;
  try {
    for await (const chunk of readChunks(source)) {
      isWaiting = false;
      if (!reader && isArchive(chunk)) return handler.text(chunk.toString('utf8', 0, 512), 1);
      reader ??= isDocument(chunk) ? await readByDocument(watched) : readByLine(watched);
      yield reader.push(chunk);
      isWaiting = true;
    }
  } finally {
    // Also where the bytes gave out, but not where the reader or the caller did.
    if (isWaiting) reader?.end();
  }
  const fault = faultOfAll();
  if (fault) throw new InputError(`no record could be read: ${fault}`);
}
