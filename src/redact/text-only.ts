import { isUtf8 } from 'node:buffer';
import { describeForeign, describeKind } from '../input/foreign.ts';
import { InputError } from '../util/errors.ts';

export class NotText extends InputError {}

/** No legacy encoding of text uses these, and JSON escapes them. NUL is not one: a crash leaves runs of it. */
const CONTROL = String.raw`[\x01-\x06\x10-\x19\x1c-\x1f]`;
/** Bytes that are no UTF-8 beside such a code, the NULs of UTF-16 and UTF-32, or the header of a tar. */
const UNREADABLE = new RegExp(
  String.raw`\ufffd[^]{0,16}${CONTROL}|${CONTROL}[^]{0,16}\ufffd|(?:[^\0]\0{1,3}){4}|\0ustar`,
);

function refusal(cause: string): NotText {
  return new NotText(`it is not text, so it cannot be redacted: ${cause}`);
}

/** Passes chunks on, and throws NotText at bytes that no detector can read, which must not pass as redacted. */
export async function* textOnly(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let isFirst = true;
  for await (const chunk of chunks) {
    const head = isFirst ? chunk.toString('utf8', 0, 1024) : '';
    if (head.startsWith('%PDF-')) throw refusal(describeForeign(head));
    if (!isUtf8(chunk) || chunk.includes(0)) {
      const at = chunk.toString().search(UNREADABLE);
      const opensWithIt = at < head.length && !head.slice(0, at).includes('\n');
      if (at !== -1) throw refusal((opensWithIt && describeKind(head)) || 'a part of it is binary or UTF-16');
    }
    isFirst = false;
    yield chunk;
  }
}
