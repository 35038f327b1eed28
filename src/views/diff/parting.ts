import { place } from '../../report/phrases.ts';
import { count } from '../../util/words.ts';
import type { TimelineEvent } from '../events/show.ts';
import type { Diff, DiffStep } from './diff.ts';
import { SIDES, type Side } from './lines.ts';

export function describeParting({ rows, partsAt, preflight }: Diff): string {
  const row = rows[partsAt ?? -1];
  if (!row)
    return `The cycles ${preflight.length ? 'differ only in preflight' : 'do not part'}: ${count(rows.length, 'step')} alike.`;
  const [good, bad] = SIDES.map((side) => rows.slice(partsAt ?? 0).find((each) => each[side])?.[side]);
  const at = (step: DiffStep | null | undefined, side: Side): string => {
    const event = (row.status === 'result' && step?.result) || step;
    return event ? `${place(event)} of the ${side} cycle` : `the end of the ${side} cycle`;
  };
  const isSwap =
    row.status === 'good' && rows.slice(partsAt ?? 0).find(({ status }) => status !== 'good')?.status === 'bad';
  const how = {
    same: '',
    input: `the same ${row.bad?.tool ? 'tool gets another input' : 'step has another text'}`,
    result: 'the same call gets another result',
    good: isSwap ? 'they take different steps' : 'the bad one leaves out a step',
    bad: 'the bad one takes a step more',
  }[row.status];
  return `They part ${partsAt ? `after ${count(partsAt, 'step')} alike` : 'at once'}, at ${at(good, 'good')} and ${at(bad, 'bad')}: ${how}.`;
}

/** Cycles often part over a trifle, long before the step that matters. */
export function describeFirstFailure({ rows }: Diff): string | undefined {
  const failedFor = (step: DiffStep | null): TimelineEvent | undefined =>
    [step, step?.result].find((each) => each?.failure?.recovered === false) ?? undefined;
  const failed = rows.flatMap(({ good, bad }) => (failedFor(good) ? [] : (failedFor(bad) ?? [])))[0];
  return (
    failed && `The first unrecovered failure that only the bad one has is at ${place(failed)}: ${failed.failure?.text}`
  );
}
