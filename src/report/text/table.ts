import { type Look, widest, wrap } from './layout.ts';

const RULES =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left-mid mid mid-mid right right-mid';
const NO_BORDERS = { ...Object.fromEntries(RULES.split(' ').map((name) => [name, ''])), left: '  ', middle: '  ' };
/** The first column is shortened to this before an optional one is left out. */
const READABLE = 10;

export interface TableOptions {
  rightAligned?: number[];
  /** Columns that a narrow terminal can do without, the first to go first. */
  optional?: number[];
  /** Paints a row's last cell. */
  paintLast?: (text: string, row: number) => string;
}

/** The width of each column that fits, but for the last one. An optional column that is empty is left out. */
function fit([head = [], ...rows]: string[][], width: number, optional: number[]): Map<number, number> {
  const widths = new Map<number, number>();
  head.slice(0, -1).forEach((title, column) => {
    const content = widest(rows.map((row) => row[column] ?? ''));
    if (content > 0 || !optional.includes(column)) widths.set(column, Math.max(content, title.length));
  });
  const longestWord = widest([head, ...rows].flatMap((row) => row.at(-1)?.split(' ') ?? []));
  const budget = width - 2 - Math.min(longestWord + 2, width / 2 + 2);
  const excess = (): number => [...widths.values()].reduce((sum, size) => sum + size + 2, -budget);
  const slack = Math.max((widths.get(0) ?? 0) - READABLE, 0);
  for (const column of optional) if (excess() > slack) widths.delete(column);
  if (slack > 0 && excess() > 0) widths.set(0, READABLE + Math.max(Math.floor(slack - excess()), 0));
  while (excess() > 0) {
    const [column, size] = [...widths].reduce((a, b) => (b[1] > a[1] ? b : a));
    if (size <= 4) break;
    widths.set(column, size - 1);
  }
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
  const room = Math.max(
    [...widths.values()].reduce((left, width) => left - width - 2, look.width - 2),
    8,
  );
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

/** Further lines hang under the text, not under the symbol before it. */
function lastCell(text: string, width: number): string[] {
  const symbol = /^[^\w\s] /.exec(text)?.[0] ?? '';
  return wrap(text.slice(symbol.length), width - symbol.length).map(
    (line, at) => (at ? ' '.repeat(symbol.length) : symbol) + line,
  );
}
