import { detach } from '../../util/text.ts';
import { checkRecordSize } from '../limits.ts';
import type { ChunkSink } from '../lines.ts';
import { handItem, OPENS_LIST, type RecordHandler } from './handler.ts';
import { createListParser, type ListParser, loadStreamJson } from './list-parser.ts';
import { NESTS_TOO_DEEP } from './nesting.ts';

// The parser gives up a whole piece at a fault, so a piece ends wherever a record can.
const PIECE_END = /[\n}]/;
const PIECE_LENGTH = 16_384;
const DAMAGED = 'the JSON is damaged, and is skipped up to the next line that opens a record';

/**
 * Reads arrays and pages of any size. The parser is fed within one line at a time, which gives each record its line.
 * After a fault it goes on at the next line that opens a record or a list.
 */
export async function readByDocument(handler: RecordHandler): Promise<ChunkSink> {
  const streamJson = await loadStreamJson();
  const decoder = new TextDecoder();
  const here = { line: 1, indent: 0, column: 0 };
  let record = { line: 1, indent: 0, length: 0 };
  const items: [item: unknown, line: number][] = [];
  let parser: ListParser | undefined = startParser('');
  let opening = '';
  let rest = '';

  function startRecord(): void {
    record = { line: here.line, indent: here.indent, length: 0 };
  }

  function startParser(text: string): ListParser {
    const started = createListParser(streamJson, startRecord, (item) => items.push([item, record.line]));
    started.push(text);
    return started;
  }

  function resume(piece: string): ListParser | undefined {
    if (here.column > 0) return undefined;
    if (here.indent === 0 && OPENS_LIST.test(piece)) return startParser('');
    if (piece[here.indent] !== '{' || here.indent > record.indent) return undefined;
    return startParser(here.indent < record.indent ? '' : opening);
  }

  /** Returns the message for a fault, after which there is no parser. */
  function parse(piece: string): string | undefined {
    parser ??= resume(piece);
    if (here.column === 0 && parser?.isBetweenItems() && piece[here.indent] === '{') startRecord();
    try {
      parser?.push(piece);
      return undefined;
    } catch (error) {
      opening = parser?.opening() ?? '';
      if (parser?.isBetweenItems()) record.line = here.line;
      parser = undefined;
      return error instanceof RangeError ? NESTS_TOO_DEEP : DAMAGED;
    }
  }

  function feed(piece: string): void {
    const fault = parse(piece);
    if (fault) {
      const { line } = record;
      handler.problem(line, fault);
      // The fault may only be that what came before this line was never closed.
      const again = parse(piece);
      if (again && here.line > line) handler.problem(here.line, again);
    }
    for (const [item, line] of items.splice(0)) handItem(handler, item, line);
  }

  function take(piece: string): void {
    if (here.column === 0) here.indent = piece.length - piece.trimStart().length;
    record.length += piece.length;
    if (parser) checkRecordSize(record.length, record.line);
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
        const length = piece.search(PIECE_END) + 1 || PIECE_LENGTH;
        if (length > piece.length) break;
        take(detach(piece.slice(0, length)));
        start += length;
      }
      rest = text.slice(start);
    },
    end() {
      take(rest + decoder.decode());
      if (parser?.opening()) {
        handler.problem(record.line, 'the JSON document is cut off');
      }
    },
  };
}
