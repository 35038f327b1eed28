/** A run of a message's lines: prose, or a fenced block with its opening line's `info`. */
export interface Piece {
  info: string | null;
  text: string;
}

const FENCE = /^(`{3,})([^`]*)$/;

/** Splits Markdown at its outer fences. As in gptme, a fence with a tag opens a nested block inside another. */
export function splitFences(markdown: string): Piece[] {
  const pieces: Piece[] = [];
  let lines: string[] = [];
  let open: { info: string; length: number; depth: number } | null = null;
  const flush = (info: string | null): void => {
    if (info !== null || lines.length > 0) pieces.push({ info, text: lines.join('\n') });
    lines = [];
  };

  for (const line of markdown.split(/\r?\n/)) {
    const [, ticks = '', rest = ''] = FENCE.exec(line) ?? [];
    const info = rest.trim();
    if (ticks && !open) {
      flush(null);
      open = { info, length: ticks.length, depth: 1 };
      continue;
    }
    if (open && ticks.length >= open.length) open.depth += info ? 1 : -1;
    if (open?.depth === 0) {
      flush(open.info);
      open = null;
    } else lines.push(line);
  }
  // A block that never closes was not run.
  if (open) lines.unshift('`'.repeat(open.length) + open.info);
  flush(null);
  return pieces;
}
