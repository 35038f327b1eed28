import { isObject, type JsonObject, parseJson } from '../util/json.ts';
import { readChunks } from './chunks.ts';
import { splitLines } from './lines.ts';
import type { Source } from './source.ts';

export interface RecordHandler {
  record(value: JsonObject, line: number): void;
  /** A line that holds no JSON record. Blank lines are not passed. */
  text(text: string, line: number): void;
  problem(line: number, message: string): void;
}

/** Hands over each record of a source with its first line. Throws InputError if the source cannot be read on. */
export async function readRecords(source: Source, handler: RecordHandler): Promise<void> {
  const lines = splitLines((bytes, start, end, line) => {
    const text = bytes.toString('utf8', start, end);
    const value = parseJson(text);
    if (isObject(value)) handler.record(value, line);
    else if (text.trim()) handler.text(text.trimEnd(), line);
  });
  for await (const chunk of readChunks(source)) lines.push(chunk);
  lines.end();
}
