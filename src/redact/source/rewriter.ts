import { parseJson } from '../../util/json.ts';
import { matchAt } from '../detector.ts';
import { followFields } from './fields.ts';
import { fromBytes, jsonStart, stringBounds, toBytes } from './json-line.ts';

/** Gives what to write in place of a decoded text. The same arguments must give the same answer. */
export type Edit = (text: string, context: string, isJsonString: boolean) => string;

export interface Rewriter {
  /** Takes a line as Latin-1, with its line end. `wanted` can restrict the edits to strings at certain positions. */
  line(line: string, wanted?: (start: number, end: number) => boolean): void;
  /** Takes a line that needs no edit. */
  keep(line: string): void;
  end(): void;
}

/** Plain text is edited in blocks, since a key or a manifest spans lines. Each block sees the end of the one before. */
const BLOCK_BYTES = 1 << 20;
const BLOCK_CONTEXT = 8000;
/** Most of a transcript repeats what stood shortly before, so edits are remembered for this many bytes of input. */
const REMEMBERED_BYTES = 4 << 20;
/** The lines of a pretty-printed object are read together, up to this size, since any of them may name another. */
const MEMBERS_BYTES = 4000;
const AFTER_KEY = /"[ \t]{0,9}:[ \t]{0,9}(\d{4,40}(?![\d.eE]))?/y;

/** Passes every string of JSON, and all other text, through `edit`. What it leaves alone keeps its bytes. */
export function createRewriter(edit: Edit, write: (bytes: string) => void): Rewriter {
  const fields = followFields();
  const remembered = new Map<string, string | null>();
  let rememberedBytes = 0;
  let block = '';
  let blockContext = '';
  let members = '';
  let awaitsValue = false;

  function editText(raw: string, context = ''): string {
    const text = fromBytes(raw);
    const edited = edit(text, fromBytes(context), false);
    return edited === text ? raw : toBytes(edited);
  }

  function editString(raw: string, context: string): string | null {
    const content = fromBytes(raw);
    const text = raw.includes('\\') ? parseJson(`"${content}"`) : content;
    // A string with a broken escape is read as it stands.
    if (typeof text !== 'string') return editText(raw, context);
    const edited = edit(text, fromBytes(context), true);
    return edited === text ? null : toBytes(JSON.stringify(edited).slice(1, -1));
  }

  /** The new content of a string, or null if it stays. */
  function replacementOf(raw: string, context: string): string | null {
    const identity = context ? `${context}\0${raw}` : raw;
    let replacement = remembered.get(identity);
    if (replacement === undefined) {
      replacement = editString(raw, context);
      remembered.set(identity, replacement);
    }
    return replacement;
  }

  function flushBlock(): void {
    if (block === '') return;
    write(editText(block, blockContext));
    blockContext = block.length < BLOCK_BYTES ? '' : block.slice(block.indexOf('\n', block.length - BLOCK_CONTEXT) + 1);
    block = '';
  }

  function rewriteJson(
    line: string,
    from: number,
    bounds: number[],
    wanted?: (start: number, end: number) => boolean,
  ): void {
    let done = from;
    const replace = (start: number, end: number, replacement: string): void => {
      write(line.slice(done, start));
      write(replacement);
      done = end;
    };
    for (let index = 0; index < bounds.length; index += 2) {
      const start = bounds[index] as number;
      const end = bounds[index + 1] as number;
      const raw = line.slice(start, end);
      const isKey = line[end + 1] === ':' || (line[end + 1] === ' ' && matchAt(AFTER_KEY, line, end) !== null);
      const context = isKey ? '' : fields.value(raw, !awaitsValue, line, end);
      const replacement = context === null || wanted?.(start, end) === false ? null : replacementOf(raw, context);
      if (replacement !== null) replace(start, end, replacement);
      const next = line[end + 2] === ' ' ? line[end + 3] : line[end + 2];
      awaitsValue = isKey && next === '"';
      if (!isKey) continue;
      fields.key(raw, next === '{', start - 1);
      const number = !awaitsValue && fields.number() && matchAt(AFTER_KEY, line, end)?.[1];
      const masked = number && replacementOf(number, fields.number());
      if (masked) replace(line.indexOf(number, end), line.indexOf(number, end) + number.length, `"${masked}"`);
    }
    write(line.slice(done));
    rememberedBytes += line.length;
    if (rememberedBytes < REMEMBERED_BYTES) return;
    remembered.clear();
    rememberedBytes = 0;
  }

  function flushMembers(): void {
    const lines = members;
    members = '';
    if (lines !== '') rewriteJson(lines, 0, stringBounds(lines, 0) as number[]);
  }

  function flush(): void {
    flushMembers();
    flushBlock();
  }

  return {
    line(line, wanted) {
      const from = jsonStart(line);
      const bounds = from === -1 ? undefined : stringBounds(line, from);
      if (!bounds?.length) {
        flushMembers();
        block += line;
        if (block.length >= BLOCK_BYTES) flushBlock();
        return;
      }
      flushBlock();
      if (from === 0 && /^[ \t]/.test(line)) {
        members += line;
        if (members.length > MEMBERS_BYTES || !/,\r?\n$/.test(line.slice(-3))) flushMembers();
        return;
      }
      flushMembers();
      if (from > 0) write(editText(line.slice(0, from)));
      rewriteJson(line, from, bounds, wanted);
    },
    keep(line) {
      flush();
      write(line);
    },
    end: flush,
  };
}
