import { joined } from '../report/figures.ts';
import { headlineOf, headlineScope } from '../report/headlines.ts';
import { findingName, SYMBOLS } from '../report/phrases.ts';
import { findingLines } from '../report/text/cycle.ts';
import { evidenceLines } from '../report/text/evidence.ts';
import {
  aside,
  createLook,
  factLines,
  hang,
  type Look,
  type LookOptions,
  paragraphs,
  widest,
} from '../report/text/layout.ts';
import { tableLines } from '../report/text/table.ts';
import { shorten } from '../util/printable.ts';
import * as phrases from './phrases.ts';
import { type Table, tableOf } from './table.ts';
import type { Friction } from './types.ts';

const MOST_WINDOWS = 6;
const LABEL_LENGTH = 20;

/** The head and the rows, with a line that names each group of rows. */
function cellsOf({ head, rows }: Table): string[][] {
  const body = rows.flatMap(({ row, cells }, at) => {
    const named = row.group !== (rows[at - 1]?.row.group ?? '');
    const label = shorten(`${row.group || row.label === 'unexplained' ? '  ' : ''}${row.label}`, LABEL_LENGTH);
    return [...(named ? [[shorten(row.group, LABEL_LENGTH)]] : []), cells.with(0, label)];
  });
  return [head, ...body];
}

function align(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => widest(rows.map((row) => row[column] ?? '')));
  const pad = (text: string, column: number): string =>
    column === 0 || column === widths.length - 1
      ? text.padEnd(widths[column] ?? 0)
      : text.padStart(widths[column] ?? 0);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

/** As many windows as fit. In the narrowest terminals the plots go, and then the first and the last column. */
function measureLines(friction: Friction, { width, paint }: Look): string[] {
  const layouts = Array.from({ length: MOST_WINDOWS - 1 }, (_, at) => cellsOf(tableOf(friction, MOST_WINDOWS - at)));
  const least = layouts.at(-1) as string[][];
  const columns = least[0]?.length ?? 0;
  const withoutPlots = least.map((row) =>
    Array.from({ length: columns }, (_, at) => (at === columns - 1 ? '' : (row[at] ?? ''))),
  );
  const narrowest = withoutPlots.map((row) => (columns > 3 ? row.toSpliced(-2, 1).toSpliced(1, 1) : row));
  const rows = [...layouts, withoutPlots].find((each) => widest(align(each)) <= width) ?? narrowest;
  const isTitle = (at: number): boolean => at === 0 || rows[at]?.slice(1).every((cell) => !cell) === true;
  return rows.length > 1 ? align(rows).map((line, at) => (isTitle(at) ? paint.dim(line) : line)) : [];
}

export async function renderText(friction: Friction, options: LookOptions): Promise<string> {
  const look = await createLook(options);
  const { paint } = look;
  const { faults, more } = phrases.shownFaults(friction);
  const faultRows = faults.map((fault) =>
    phrases.faultCells(fault).with(-1, `${SYMBOLS[fault.severity]} ${fault.rule}`),
  );
  const paintLast = (text: string, row: number): string => paint[faults[row]?.severity ?? 'warning'](text);
  return paragraphs([
    factLines('', phrases.heading(friction), look, paint.bold),
    [
      ...hang('', phrases.verdict(friction), look, { paint: paint.bold }),
      ...phrases
        .movements(friction)
        .flatMap(({ better, text }) => hang('', text, look, { paint: better ? paint.worked : paint.warning })),
    ],
    ...phrases
      .shownFindings(friction)
      .map((finding) => [
        ...findingLines(finding, look, joined(findingName(finding), headlineScope(headlineOf(finding)))),
        ...evidenceLines(finding.evidence.slice(0, 3), look),
      ]),
    measureLines(friction, look),
    faults.length
      ? [
          ...(await tableLines(phrases.FAULT_COLUMNS, faultRows, look, { rightAligned: [0, 1], paintLast })),
          ...aside(more, look),
        ]
      : [],
    aside(phrases.caveats(friction).join(' '), look),
  ]);
}
