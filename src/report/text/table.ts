import { type Look, widest, wrap } from './layout.ts';

const RULES =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left-mid mid mid-mid right right-mid';
const NO_BORDERS = { ...Object.fromEntries(RULES.split(' ').map((name) => [name, ''])), left: '  ', middle: '  ' };
const NARROWEST_LAST = 16;

export interface TableOptions {
  rightAligned?: number[];
  /** Paints a row's last cell. */
  paintLast?: (text: string, row: number) => string;
}

/** A table without borders. Its last column wraps; in a narrow terminal the others are shortened too. */
export async function tableLines(
  head: string[],
  rows: string[][],
  look: Look,
  options: TableOptions = {},
): Promise<string[]> {
  const { default: Table } = await import('cli-table3');
  const widths = head.slice(0, -1).map((title, column) => widest([title, ...rows.map((row) => row[column] ?? '')]));
  const room = (): number => widths.reduce((left, width) => left - width - 2, look.width - 2);
  while (room() < NARROWEST_LAST && Math.max(...widths) > 4) {
    const column = widths.indexOf(Math.max(...widths));
    widths[column] = (widths[column] as number) - 1;
  }
  const table = new Table({
    chars: NO_BORDERS,
    colWidths: [...widths, null],
    colAligns: head.map((_, column) => (options.rightAligned?.includes(column) ? 'right' : 'left')),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(head.map(look.paint.dim));
  rows.forEach((row, index) => {
    const last = wrap(row.at(-1) ?? '', Math.max(room(), 8)).map((line) => options.paintLast?.(line, index) ?? line);
    table.push([...row.slice(0, -1), last.join('\n')]);
  });
  return table
    .toString()
    .split('\n')
    .map((line) => line.trimEnd());
}
