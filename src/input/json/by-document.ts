import { InputError } from '../../util/errors.ts';
import { LIMITS, megabytes } from '../limits.ts';
import type { ChunkSink } from '../lines.ts';
import { handItem, OPENS_LIST, type RecordHandler } from './handler.ts';
import { createListParser, type ListParser } from './list-parser.ts';
import { NESTS_TOO_DEEP } from './nesting.ts';

// The parser gives up a whole piece at a fault, so pieces are short.
const PIECE_LENGTH = 4096;

/**
 * Reads arrays and pages of any size. The parser is fed within one line at a time, which gives each record its line.
 * After a fault it goes on at the next line that opens a record or a list.
 */
export function readByDocument(handler: RecordHandler): ChunkSink {
  const decoder = new TextDecoder();
  const here = { line: 1, indent: 0, column: 0 };
  let record = { line: 1, indent: 0, length: 0 };
  let items: [item: unknown, line: number][] = [];
  let parser: ListParser | undefined = startParser('');
  let opening = '';
  let rest = '';

  function startParser(text: string): ListParser {
    const started = createListParser(
      () => {
        record = { line: here.line, indent: here.indent, length: 0 };
      },
      (item) => items.push([item, record.line]),
    );
    started.push(text);
    return started;
  }

  function resume(piece: string): ListParser | undefined {
    if (here.column > 0) return undefined;
    if (here.indent === 0 && OPENS_LIST.test(piece)) return startParser('');
    if (piece[here.indent] !== '{' || here.indent > record.indent) return undefined;
    return startParser(here.indent < record.indent ? '' : opening);
  }

  function feed(piece: string): void {
    const wasRunning = parser !== undefined;
    parser ??= resume(piece);
    try {
      parser?.push(piece);
    } catch (error) {
      opening = parser?.opening() ?? '';
      const line = opening ? record.line : here.line;
      parser = undefined;
      const damage = `the JSON is damaged, and is skipped up to the next line that opens a record`;
      handler.problem(line, error instanceof RangeError ? NESTS_TOO_DEEP : damage);
      // The fault may be that the record before this line was never closed.
      if (wasRunning && here.line > line) feed(piece);
    }
    for (const [item, line] of items) handItem(handler, item, line);
    items = [];
  }

  function take(piece: string): void {
    if (here.column === 0) here.indent = piece.length - piece.trimStart().length;
    record.length += piece.length;
    if (parser && record.length > LIMITS.recordBytes) {
      throw new InputError(
        `the record at line ${record.line} is longer than the limit of ${megabytes(LIMITS.recordBytes)}`,
      );
    }
    feed(piece);
    here.column = piece.endsWith('\n') ? 0 : here.column + piece.length;
    if (here.column === 0) here.line++;
  }

  return {
    push(chunk) {
      const text = rest + decoder.decode(chunk, { stream: true });
      let start = 0;
      for (;;) {
        const piece = text.slice(start, start + PIECE_LENGTH);
        const length = piece.indexOf('\n') + 1 || PIECE_LENGTH;
        if (length > piece.length) break;
        take(piece.slice(0, length));
        start += length;
      }
      rest = text.slice(start);
    },
    end() {
      take(rest + decoder.decode());
      if (parser?.isBetweenDocuments() === false) {
        handler.problem(record.line, 'the JSON document is cut off here; the records before the cut were read');
      }
    },
  };
}
