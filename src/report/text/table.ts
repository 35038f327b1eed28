import { type Look, widest, wrap } from './layout.ts';

const RULES =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left-mid mid mid-mid right right-mid';
const NO_BORDERS = { ...Object.fromEntries(RULES.split(' ').map((name) => [name, ''])), left: '  ', middle: '  ' };
/** The first column is shortened to `READABLE` to keep an optional one, and to `COMFORTABLE` to spare the last a wrap. */
const READABLE = 10;
const COMFORTABLE = 14;
const ROOMY_LAST = 26;

export interface TableOptions {
  rightAligned?: number[];
  /** Columns that a narrow terminal can do without, the first to go first. */
  optional?: number[];
  /** Paints a row's last cell. */
  paintLast?: (text: string, row: number) => string;
}

const roomLeft = (widths: Map<number, number>, width: number): number =>
  [...widths.values()].reduce((left, size) => left - size - 2, width - 2);

/** The width of each column that fits, but for the last one. An optional column that is empty is left out. */
function fit([head = [], ...rows]: string[][], width: number, optional: number[]): Map<number, number> {
  const widths = new Map<number, number>();
  head.slice(0, -1).forEach((title, column) => {
    const content = widest(rows.map((row) => row[column] ?? ''));
    if (content > 0 || !optional.includes(column)) widths.set(column, Math.max(content, title.length));
  });
  const lastCells = [head, ...rows].map((row) => row.at(-1) ?? '');
  const leastLast = Math.min(widest(lastCells.flatMap((cell) => cell.split(' '))), Math.floor(width / 2)) + 2;
  const lacking = (last: number): number => last - roomLeft(widths, width);
  const shorten = (column: number, by: number, least: number): void => {
    const size = widths.get(column) ?? 0;
    if (by > 0 && size > least) widths.set(column, Math.max(size - by, least));
  };
  const slack = Math.max((widths.get(0) ?? 0) - READABLE, 0);
  for (const column of optional) if (lacking(leastLast) > slack) widths.delete(column);
  shorten(0, lacking(Math.min(widest(lastCells), ROOMY_LAST)), COMFORTABLE);
  shorten(0, lacking(leastLast), READABLE);
  while (lacking(leastLast) > 0 && Math.max(...widths.values()) > 4)
    shorten([...widths].reduce((a, b) => (b[1] > a[1] ? b : a))[0], 1, 4);
  return widths;
}

/** A table without borders. Its last column wraps; in a narrow terminal the others are shortened too. */
export async function tableLines(
  head: string[],
  rows: string[][],
  look: Look,
  options: TableOptions = {},
): Promise<string[]> {
  const { default: Table } = await import('cli-table3');
  const widths = fit([head, ...rows], look.width, options.optional ?? []);
  const columns = [...widths.keys()];
  const room = Math.max(roomLeft(widths, look.width), 8);
  const table = new Table({
    chars: NO_BORDERS,
    colWidths: [...widths.values(), null],
    colAligns: columns.map((column) => (options.rightAligned?.includes(column) ? 'right' : 'left')),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  const push = (row: string[], paint: (text: string) => string, paintLast = paint): number =>
    table.push([
      ...columns.map((column) => paint(row[column] ?? '')),
      lastCell(row.at(-1) ?? '', room)
        .map(paintLast)
        .join('\n'),
    ]);
  push(head, (text) => look.paint.dim(text));
  for (const [index, row] of rows.entries()) push(row, String, (text) => options.paintLast?.(text, index) ?? text);
  return table
    .toString()
    .split('\n')
    .map((line) => line.trimEnd());
}

/** Further lines hang under the text, not under the symbol before it, and a number stays with its word. */
function lastCell(text: string, width: number): string[] {
  const symbol = /^[^\w\s] /.exec(text)?.[0] ?? '';
  const room = width - symbol.length;
  const bound = text
    .slice(symbol.length)
    .replace(/\d+ \S+/g, (pair) => (pair.length > room ? pair : pair.replace(' ', '\u00a0')));
  return wrap(bound, room).map(
    (line, at) => (at ? ' '.repeat(symbol.length) : symbol) + line.replaceAll('\u00a0', ' '),
  );
}
