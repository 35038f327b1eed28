import { hang, type Look, widest } from '../../report/text/layout.ts';
import { count } from '../../util/words.ts';
import { fit } from '../columns.ts';
import { describeFailure, placeOf } from '../events/lines.ts';
import type { TimelineEvent } from '../events/show.ts';
import type { Diff, DiffRow, DiffStep } from './diff.ts';

export type Side = 'good' | 'bad';

export const SIGNS = { good: '-', bad: '+' };
export const SIDES: Side[] = ['good', 'bad'];
/** Steps that are the same stay in sight this near to one that is not. */
const CONTEXT = 1;
const MOST_ROWS = 60;

export const paintOf = (side: Side, { paint }: Look): ((text: string) => string) =>
  side === 'good' ? paint.worked : paint.error;

function describeStep({ kind, detail, tool, text, changes = [] }: DiffStep): string {
  return `${tool ?? `${detail ?? kind}:`} ${text}${changes.length ? `  ⇒ ${changes.join(', ')}` : ''}`;
}

/** Where the `other` side fails with the same line, the texts show what differs. */
function describeResult(result: TimelineEvent | undefined, other?: TimelineEvent): string {
  if (!result) return '(no result)';
  const { failure, text } = result;
  if (!failure) return text || '(no output)';
  return `${describeFailure(result)}: ${failure.text === other?.failure?.text ? text : failure.text}`;
}

export function preflightLines({ preflight }: Diff, look: Look): string[] {
  return preflight.flatMap((difference) => [
    fit(`  ${difference.about}`, look.width),
    ...SIDES.flatMap((side) => {
      const paint = paintOf(side, look);
      return difference[side] === null
        ? []
        : hang(`${SIGNS[side]}   `, difference[side], look, { most: 2, paint, paintLead: paint });
    }),
  ]);
}

/** Whether a row only repeats the one before, as in a loop. */
function repeats(row: DiffRow, before: DiffRow | undefined): boolean {
  const told = (each: DiffRow): string =>
    SIDES.map((side) => each[side] && describeStep(each[side]) + describeResult(each[side].result)).join();
  return before !== undefined && row.status === before.status && told(row) === told(before);
}

export function stepLines({ rows, partsAt, finalMessages }: Diff, look: Look, full: boolean): string[] {
  const { dim } = look.paint;
  const width = widest(['good', ...rows.flatMap((row) => SIDES.map((side) => (row[side] ? placeOf(row[side]) : '')))]);
  const line = (sign: string, good: string, bad: string, text: string): string =>
    fit(`${sign} ${good.padStart(width)}  ${bad.padStart(width)}  ${text}`, look.width).trimEnd();
  const oneSided = (side: Side, event: TimelineEvent | undefined, text: string): string => {
    const where = event ? placeOf(event) : '';
    return paintOf(side, look)(line(SIGNS[side], side === 'good' ? where : '', side === 'bad' ? where : '', text));
  };
  const resultLine = (side: Side, step: DiffStep, other?: DiffStep): string =>
    oneSided(side, step.result, `└ ${describeResult(step.result, other?.result)}`);

  function rowLines({ status, good, bad }: DiffRow): string[] {
    if (good && bad && status !== 'input') {
      const both = line(' ', placeOf(good), placeOf(bad), describeStep(bad));
      return status === 'same' ? [dim(both)] : [both, resultLine('good', good, bad), resultLine('bad', bad, good)];
    }
    return SIDES.flatMap((side) => {
      const step = side === 'good' ? good : bad;
      if (!step) return [];
      return [oneSided(side, step, describeStep(step)), ...(step.result?.failure ? [resultLine(side, step)] : [])];
    });
  }

  const lines = [dim(line(' ', 'good', 'bad', ''))];
  let folded = { alike: 0, repeated: 0 };
  const unfold = (): void => {
    if (folded.repeated) lines.push(dim(line(' ', '', '', `⋮ ${count(folded.repeated, 'more time')}`)));
    if (folded.alike) lines.push(dim(line(' ', '', '', `⋮ ${count(folded.alike, 'step')} alike`)));
    folded = { alike: 0, repeated: 0 };
  };
  let shown = 0;
  for (const [at, row] of rows.entries()) {
    const isFar = rows.slice(Math.max(at - CONTEXT, 0), at + CONTEXT + 1).every(({ status }) => status === 'same');
    if (!full && isFar) folded.alike++;
    else if (!full && row.status !== 'same' && repeats(row, rows[at - 1])) folded.repeated++;
    else if (!full && shown++ === MOST_ROWS) {
      unfold();
      lines.push(dim(line(' ', '', '', `⋮ ${count(rows.length - at, 'more step')}; --full shows all`)));
      break;
    } else {
      unfold();
      lines.push(...rowLines(row));
    }
  }
  unfold();
  const lastWords = SIDES.flatMap((side) =>
    finalMessages[side] ? oneSided(side, undefined, `final message: ${finalMessages[side]}`) : [],
  );
  return [...(partsAt === null && !full ? [] : lines), ...(finalMessages.good === finalMessages.bad ? [] : lastWords)];
}
