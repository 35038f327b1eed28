const scratch = Buffer.allocUnsafeSlow(1 << 18);
let inScratch: string | undefined;

/** Zeros after the text, so that a scan may look ahead without a bounds test. */
const PADDING = 32;

/**
 * The low byte of each character, valid until the next call. A loop over bytes is several times faster than one over a
 * string. Outside Latin-1 it can mistake one character for another, so it serves only to find where to look closer.
 */
export function lowBytes(text: string): Buffer {
  if (text === inScratch) return scratch;
  const bytes = text.length + PADDING <= scratch.length ? scratch : Buffer.allocUnsafe(text.length + PADDING);
  if (bytes === scratch) inScratch = text;
  bytes.write(text, 0, 'latin1');
  for (let at = text.length; at < text.length + PADDING; at++) bytes[at] = 0;
  return bytes;
}
