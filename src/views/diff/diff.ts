import type { Cycle } from '../../cycle/cycle.ts';
import type { Source } from '../../input/source.ts';
import { analyse, type Options } from '../../pipeline/analysis.ts';
import { createScreen, type Screen } from '../../pipeline/screen.ts';
import type { CycleReport, Gaps } from '../../report/report.ts';
import { InputError } from '../../util/errors.ts';
import { oneLine, shorten } from '../../util/printable.ts';
import type { Moment } from '../events/moment.ts';
import { SUMMARY_LENGTH, summaryText, type TimelineEvent, toEvent } from '../events/show.ts';
import { viewOf } from '../focus.ts';
import { showScripts } from '../preflight/preflight.ts';
import { readRemarks } from '../preflight/remarks.ts';
import { screened } from '../screened.ts';
import { align } from './align.ts';
import { type Sides, sideOf, sidesIn } from './choose.ts';
import { comparePreflight, type PreflightDifference } from './preflight.ts';
import { comparable, createNormaliser, readSteps, type Step } from './steps.ts';

export interface DiffStep extends TimelineEvent {
  /** A call's result. Where the two results differ, its text starts at the first line that does. */
  result?: TimelineEvent;
}

export interface DiffRow {
  /** `input` and `result` mark the same step with another text, or another result. `good` and `bad`: only there. */
  status: 'same' | 'input' | 'result' | 'good' | 'bad';
  good: DiffStep | null;
  bad: DiffStep | null;
}

/** Two cycles aligned. All of its text is already redacted, and a placeholder means the same value on both sides. */
export interface Diff extends Gaps {
  schemaVersion: 1;
  good: CycleReport;
  bad: CycleReport;
  preflight: PreflightDifference[];
  /** The index of the first row that is not the same, or null if the cycles never part. */
  partsAt: number | null;
  rows: DiffRow[];
  finalMessages: { good: string | null; bad: string | null };
}

function statusOf(good: Step | undefined, bad: Step | undefined): DiffRow['status'] {
  if (!good || !bad) return good ? 'good' : 'bad';
  if (good.input !== bad.input) return 'input';
  return good.output === bad.output ? 'same' : 'result';
}

/** Two texts, each from the first line in which they differ, and in a long line from near the first word that does. */
function fromDifference(moments: Moment[], cycles: Cycle[], screen: Screen): string[] {
  let texts = moments.map(({ text }) => screen.text(text));
  for (const [separator, context] of [
    ['\n', 0],
    [' ', 3],
  ] as const) {
    const pieces = texts.map((text) => text.split(separator));
    const [ours = [], theirs = []] = pieces.map((each, side) => each.map(createNormaliser(cycles[side] as Cycle)));
    const differs = ours.findIndex((piece, at) => piece !== theirs[at]);
    const from = (differs < 0 ? Math.min(ours.length, theirs.length) - 1 : differs) - context;
    if (from > 0) texts = pieces.map((each) => `… ${each.slice(from).join(separator)}`);
  }
  return texts.map((text) => shorten(oneLine(text), SUMMARY_LENGTH));
}

function toRow(steps: (Step | undefined)[], cycles: Cycle[], screen: Screen): DiffRow {
  const status = statusOf(steps[0], steps[1]);
  const contrast = (moments: (Moment | undefined)[]): string[] =>
    moments.every((each) => each !== undefined) ? fromDifference(moments, cycles, screen) : [];
  const texts = status === 'input' && !steps[0]?.moment.call ? contrast(steps.map((step) => step?.moment)) : [];
  const results = status === 'result' ? contrast(steps.map((step) => step?.result)) : [];
  const [good = null, bad = null] = steps.map((step, side): DiffStep | null => {
    const cycle = cycles[side] as Cycle;
    const show = (moment: Moment, text = summaryText(moment, cycle, screen)): TimelineEvent =>
      toEvent(moment, text, cycle, screen);
    return step
      ? { ...show(step.moment, texts[side]), ...(step.result && { result: show(step.result, results[side]) }) }
      : null;
  });
  return { status, good, bad };
}

function joinGaps(good: Gaps, bad: Gaps): Gaps {
  const problems = new Map([...good.problems, ...bad.problems].map((each) => [JSON.stringify(each), each]));
  return {
    problems: [...problems.values()],
    complete: good.complete && bad.complete,
    unknownRecords: { ...good.unknownRecords, ...bad.unknownRecords },
    notes: [...new Set([...good.notes, ...bad.notes])],
  };
}

async function compare([good, bad]: Sides, sources: Source[]): Promise<Diff> {
  const [ours, theirs] = [await readSteps(good), await readSteps(bad)];
  const [goodSteps, badSteps] = [comparable(ours, theirs), comparable(theirs, ours)];
  const [goodRemarks, badRemarks] = [await readRemarks(good), await readRemarks(bad)];
  const pairs = align(
    goodSteps.map(({ key }) => key),
    badSteps.map(({ key }) => key),
  );
  return screened([good, bad], await createScreen({ ...bad, sources }, new Map()), (screen) => {
    const [goodView, badView] = [viewOf(good, screen), viewOf(bad, screen)];
    const rows = pairs.map(([left, right]) =>
      toRow([goodSteps[left ?? -1], badSteps[right ?? -1]], [good.cycle, bad.cycle], screen),
    );
    const partsAt = rows.findIndex(({ status }) => status !== 'same');
    const lastWord = ({ finalMessage }: Cycle): string | null =>
      finalMessage && screen.line(finalMessage.text, SUMMARY_LENGTH);
    return {
      schemaVersion: 1,
      good: goodView.cycle,
      bad: badView.cycle,
      preflight: comparePreflight(
        { cycle: goodView.cycle, scripts: showScripts(good, goodRemarks, screen) },
        { cycle: badView.cycle, scripts: showScripts(bad, badRemarks, screen) },
      ),
      partsAt: partsAt < 0 ? null : partsAt,
      rows,
      finalMessages: { good: lastWord(good.cycle), bad: lastWord(bad.cycle) },
      ...joinGaps(goodView, badView),
    };
  });
}

/** As `diff`, but hands the result to `use` with the sources that were read. */
export async function withDiff<Result>(
  inputs: string[],
  { cycle: ids = [], ...options }: Options,
  use: (diff: Diff, sources: Source[]) => Promise<Result>,
): Promise<Result> {
  const [first, second, ...more] = inputs;
  if (ids.length !== 0 && ids.length !== 2) throw new InputError('diff takes two cycles: --cycle GOOD,BAD');
  if (first === undefined || (more.length > 0 && ids.length === 0))
    throw new InputError('diff takes GOOD and BAD, or any inputs with --cycle GOOD,BAD');
  if (first === '-' && second === '-') throw new InputError('only one side can be read from a pipe');
  const finish = async (sides: Sides, sources: Source[]): Promise<Result> =>
    use(await compare(sides, sources), sources);

  if (second === undefined || ids.length === 2) {
    return analyse(inputs, options, async (analysis) => {
      const [good, bad] = ids;
      const sides: Sides = good
        ? [await sideOf(analysis, good, first), await sideOf(analysis, bad, first)]
        : await sidesIn(analysis);
      return finish(sides, analysis.sources);
    });
  }
  // Apart, since two copies of one session would be joined into one cycle.
  return analyse([first], options, (good) =>
    analyse([second], options, async (bad) =>
      finish(
        [await sideOf(good, undefined, 'GOOD'), await sideOf(bad, undefined, 'BAD')],
        [...good.sources, ...bad.sources],
      ),
    ),
  );
}

/**
 * Aligns two cycles: those of `[good, bad]`, or the two that `cycle` names in any inputs. Given one input and no ids, it
 * compares the first divergent cycle with the nearest healthy one. Throws InputError if there are no two to compare.
 */
export const diff = (inputs: string[], options: Options = {}): Promise<Diff> =>
  withDiff(inputs, options, async (result) => result);
