/** A copy that does not keep the long string it was cut from alive, as a slice would. */
export const detach = (text: string): string => ` ${text}`.slice(1);

const KEPT_LENGTH = 300;

/**
 * The start of a text, to keep as evidence. It is cut between words where it can be, so that
 * redaction, which comes later, sees a secret whole. Reports shorten it further after masking.
 */
export function clip(text: string, length: number = KEPT_LENGTH): string {
  if (text.length <= length) return detach(text);
  const head = text.slice(0, length + 1);
  const space = Math.max(head.lastIndexOf(' '), head.lastIndexOf('\n'));
  return detach(`${head.slice(0, space > length / 3 ? space : length)} …`);
}

/** The line of `text` that holds the position `at`. */
export function lineAt(text: string, at: number): string {
  const end = text.indexOf('\n', at);
  return text.slice(at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1, end < 0 ? undefined : end).trim();
}

/** A 53-bit hash, to compare texts without keeping them. Not for security. */
export function digest(text: string): number {
  let high = 0x811c9dc5;
  let low = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul((low << 5) ^ (low >>> 27) ^ code, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
