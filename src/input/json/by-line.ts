import { isObject, parseJson } from '../../util/json.ts';
import { checkRecordSize } from '../limits.ts';
import { type ChunkSink, splitLines } from '../lines.ts';
import { splitLogPrefix } from '../log-prefix.ts';
import { handObject, type RecordHandler } from './handler.ts';
import { NESTS_TOO_DEEP, nestsTooDeep } from './nesting.ts';
import { salvage } from './salvage.ts';
import { OPEN_OBJECT } from './scan.ts';

const NUL_RUN = /\0{2,}/g;

/** The value of a line that starts with a brace, or undefined if it needs a closer look. */
function parseLine(bytes: Buffer, start: number, end: number): unknown {
  if (bytes[start] !== OPEN_OBJECT || end - start <= 2) return undefined;
  const text = bytes.toString('utf8', start, end);
  return nestsTooDeep(text) ? undefined : parseJson(text);
}

/** Reads JSONL and logs, and the pretty-printed records among them: an opening line, indented lines, a brace. */
export function readByLine(handler: RecordHandler): ChunkSink {
  let open: { lines: string[]; line: number; size: number } | undefined;

  /** Whether the text was dealt with, as one record or a list of them. */
  function takeWhole(text: string, line: number): boolean {
    if (nestsTooDeep(text)) {
      handler.problem(line, NESTS_TOO_DEEP);
      return true;
    }
    const values = [parseJson(text)].flat();
    if (values.length === 0 || !values.every(isObject)) return false;
    for (const value of values) handObject(handler, value, line);
    return true;
  }

  function closeRecord(): void {
    if (!open) return;
    const { lines, line } = open;
    open = undefined;
    const text = lines.join('\n');
    if (!takeWhole(text, line) && !(lines.length === 1 && takePieces(text, line))) handler.text(text, line);
  }

  function takePieces(text: string, line: number): boolean {
    const { before, torn, after } = salvage(text);
    if (before.length + after.length === 0) return false;
    for (const value of before) handObject(handler, value, line);
    if (torn) handler.text(torn, line);
    for (const value of after) handObject(handler, value, line);
    return true;
  }

  function startLine(text: string, whole: string, line: number): void {
    const json = text.trimStart();
    if (!json) return;
    if (!/^(?:\{|\[\s?\{|\[$)/.test(json)) handler.text(whole, line);
    else if (json === text && /[{[,]/.test(json.slice(-1))) open = { lines: [json], line, size: json.length };
    else if (!takeWhole(json, line) && !takePieces(json, line)) handler.text(whole, line);
  }

  function readSlowly(raw: string, line: number): void {
    let whole = (raw.startsWith('\uFEFF') ? raw.slice(1) : raw).trimEnd();
    if (whole.includes('\0\0') && /^(?:\{|$)/.test(whole.replace(NUL_RUN, ''))) {
      handler.problem(line, 'a run of NUL bytes, as a crash leaves where data was lost');
      whole = whole.replace(NUL_RUN, '');
    }
    const { text } = splitLogPrefix(whole);
    if (open && /^(?:\s|$)/.test(text)) {
      open.lines.push(text);
      open.size += text.length + 1;
      checkRecordSize(open.size, open.line);
      return;
    }
    if (open && /^[}\]]/.test(text)) {
      open.lines.push(text.charAt(0));
      closeRecord();
      const rest = text.slice(text[1] === ',' ? 2 : 1);
      startLine(rest, rest, line);
      return;
    }
    closeRecord();
    startLine(text, whole, line);
  }

  const lines = splitLines((bytes, start, end, line) => {
    const value = handler.picker?.()?.(bytes, start, end) ?? parseLine(bytes, start, end);
    if (isObject(value)) {
      closeRecord();
      handObject(handler, value, line);
    } else readSlowly(bytes.toString('utf8', start, end), line);
  });

  return {
    push: lines.push,
    end() {
      lines.end();
      closeRecord();
    },
  };
}
