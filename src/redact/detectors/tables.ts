import { type Detector, endOf, type Kind, list, matchAt, onMatch, type Range } from '../detector.ts';
import { isPlain } from '../words.ts';
import { labelOf } from './label-names.ts';
import { MARGIN } from './margins.ts';
import { secretAt } from './values.ts';

const HEADING = String.raw`"?[A-Za-z_][\w.-]{0,40}(?: [\w.-]{1,20}){0,3}"?`;
const OUTSIDE_QUOTES = '(?<!(?:^|[,;])"[^"]{1,200})';
/** CSV, Markdown or a database's output, and columns set apart by tabs or spaces. */
const SEPARATORS = [
  `,${OUTSIDE_QUOTES}`,
  `;${OUTSIDE_QUOTES}`,
  String.raw` {0,80}\| {0,80}`,
  String.raw`(?:\t| {2,80})`,
];
const LINE = new RegExp(String.raw`${MARGIN}[ \t|]{0,80}(?<cells>[^\r\n]{0,2000})\r?\n?`, 'dy');
/** The end of a heading, with a separator on one side and another line below. Most cues fail this at once. */
const MAY_BE_HEADING =
  /[a-z]{3,8}"?(?:(?=[,;]["a-z]| {0,80}\||\t| {2})|(?=\r?\n)(?<=(?:[\w"][,;]|\| {0,80}|\w\t|\w {2,80})"?[\w ]{3,40}"?))(?=[\w ,;|"\t.-]{0,400}\r?\n)(?<=(?:^|[\n=]|": ?")([\w ,;|"\t./:→+-]{1,400}?))/iy;
const RULE = /^[\s|:+=-]+$/;

const KINDS_OF_TABLE = SEPARATORS.map((separator) => ({
  head: new RegExp(`^${HEADING}(?:${separator}${HEADING}){1,30}[ |]{0,80}$`),
  separator: new RegExp(`(${separator})`),
}));

interface Row {
  cells: string;
  start: number;
  end: number;
}

function rowAt(text: string, at: number): Row {
  const line = matchAt(LINE, text, at) as RegExpExecArray;
  return { cells: line[1] as string, start: line.indices?.[1]?.[0] as number, end: endOf(line) };
}

function secretKindOf(heading: string): Kind | undefined {
  const label = labelOf(heading.trim());
  return label?.sure ? label.kind : undefined;
}

/** `parts` are cells and the separators between them, and `kinds` says which of them hold a secret. */
function secretCells(parts: string[], kinds: (Kind | undefined)[], start: number): Range[] {
  let offset = start;
  return parts.flatMap((part, index) => {
    const at = offset;
    offset += part.length;
    const kind = kinds[index];
    const range = kind && !/^(?!").*\S \w/.test(part) && secretAt(kind, part, 0);
    return range ? { ...range, start: at + range.start, end: at + range.end } : [];
  });
}

/** The columns of a table that are headed as secrets. */
const secretColumns: Detector = {
  cues: list('password passwd token secret key'),
  find(text, at, found) {
    const heading = matchAt(MAY_BE_HEADING, text, at);
    if (!heading) return at;
    const head = rowAt(text, endOf(heading) - (heading[1] as string).length);
    const table = KINDS_OF_TABLE.find((each) => each.head.test(head.cells));
    const headings = table ? head.cells.split(table.separator) : [];
    const kinds = headings.map(secretKindOf);
    if (!table || !kinds.some(Boolean)) return head.end;
    // A table in a document says in words what each column is, and spaces line up code too.
    const takesWords = /^[,;]$/.test(headings[1] ?? '') && !kinds.includes('token');
    let row = rowAt(text, head.end);
    for (; row.cells !== ''; row = rowAt(text, row.end)) {
      if (RULE.test(row.cells)) continue;
      const parts = row.cells.split(table.separator);
      if (parts.length < headings.length) break;
      found.push(...secretCells(parts, kinds, row.start).filter(({ value }) => takesWords || !isPlain(value)));
    }
    return row.start;
  },
};

const INSERT = /INSERT INTO [\w."`]{1,80} ?\(([\w\s,"`]{1,1000})\)\s{1,40}VALUES/iy;
const TUPLE = /,?\s{0,40}\((?=((?:'[^'\n]{0,400}'|\(\)|[^()'\n]){1,400})\))/y;

const insertedValues = onMatch(['INSERT INTO '], INSERT, (match, text) => {
  const kinds = (match[1] as string).split(/(,)/).map(secretKindOf);
  const found: Range[] = [];
  for (let row = kinds.some(Boolean) && matchAt(TUPLE, text, endOf(match)); row; ) {
    const values = row[1] as string;
    const parts = values.match(/,\s*|(?:'[^']*'|[^,'])+/g) ?? [];
    found.push(
      ...secretCells(
        parts,
        kinds.map((kind, at) => (parts[at]?.startsWith("'") ? kind : undefined)),
        endOf(row),
      ),
    );
    row = matchAt(TUPLE, text, endOf(row) + values.length + 1);
  }
  return found;
});

export const tableDetectors: Detector[] = [secretColumns, insertedValues];
