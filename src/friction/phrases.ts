import { joined } from '../report/figures.ts';
import { nameOrCount, timeSpan } from '../report/phrases.ts';
import type { Finding } from '../report/report.ts';
import { count, dollars, list, number, percent } from '../util/words.ts';
import { cell, changeOf, rowsOf } from './table.ts';
import type { Fault, Friction, Measures, Rate } from './types.ts';

/** The wording that the text and the Markdown share. */

const MOST_FINDINGS = 5;
const MOST_FAULTS = 5;
/** A smaller change, in points, is what two sessions of twenty make by chance. */
const NOTABLE_CHANGE = 15;

export const heading = ({ overall, instances }: Friction): string =>
  joined(
    count(overall.sessions, 'session'),
    overall.skipped && `${count(overall.skipped, 'cycle')} without one`,
    nameOrCount(instances, 'instance'),
    timeSpan(overall.from, overall.to),
  );

function describeWindow({ idle, failed, pivots, unexplainedPivots, costUsd, wastedUsd }: Measures): string {
  const share = (rate: Rate, what: string): string[] => (rate.share === null ? [] : [`${percent(rate.share)} ${what}`]);
  const unexplained = unexplainedPivots.count
    ? ` (${number(unexplainedPivots.count)} of ${number(pivots.count)} unexplained)`
    : '';
  const waste = wastedUsd && costUsd ? [`${dollars(wastedUsd)} of ${dollars(costUsd)} wasted`] : [];
  return [...share(idle, 'idle'), ...share(failed, 'failed'), ...share(pivots, `pivots${unexplained}`), ...waste].join(
    ', ',
  );
}

export function verdict({ overall, windows, enoughData, fewestSessions }: Friction): string {
  const last = windows.at(-1);
  if (!enoughData || !last)
    return `Not enough data: ${count(overall.sessions, 'session')}, and a rate needs ${fewestSessions}.`;
  const rates = describeWindow(last) || 'not enough data on how they ended';
  return `${windows.length > 1 ? 'Last' : 'All'} ${count(last.sessions, 'session')}: ${rates}.`;
}

/** The rates that moved between the last two windows. */
export function movements(friction: Friction): { better: boolean; text: string }[] {
  const [before, last] = friction.windows.slice(-2);
  if (!before || !last) return [];
  const rates = rowsOf(friction).filter((row) => row.isFriction && typeof row.of(friction.overall) !== 'number');
  return [false, true].flatMap((better) => {
    const moved = rates
      .filter((row) => (changeOf(row, friction.windows) ?? 0) * (better ? -1 : 1) >= NOTABLE_CHANGE)
      .map(({ label, of }) => `${label} from ${cell(of(before))} to ${cell(of(last))}`);
    const text = `${better ? 'Better' : 'Worse'} than the ${before.sessions} before: ${moved.join(', ')}.`;
    return moved.length ? { better, text } : [];
  });
}

/** The other findings across cycles are counted among the faults. Their lines are a runner's, so they go by file. */
export const shownFindings = ({ findings }: Friction): Finding[] =>
  findings
    .filter(({ boundary }) => boundary === 'selection')
    .slice(0, MOST_FINDINGS)
    .map((finding) => ({ ...finding, evidence: finding.evidence.map((each) => ({ ...each, cycle: undefined })) }));

export function shownFaults(friction: Friction): { faults: Fault[]; more?: string } {
  const explained = friction.findings.filter(({ boundary }) => boundary === 'selection');
  const faults = friction.faults.filter(
    ({ rule }) => explained.length > MOST_FINDINGS || !explained.some((each) => each.rule === rule),
  );
  const rest = faults.length - MOST_FAULTS;
  return {
    faults: faults.slice(0, MOST_FAULTS),
    more: rest > 0 ? `${count(rest, 'more rule')}; --json lists all.` : undefined,
  };
}

export const FAULT_COLUMNS = ['cycles', 'wasted', 'fault'];
export const faultCells = ({ cycles, wastedUsd, rule }: Fault): string[] => [
  number(cycles),
  wastedUsd ? dollars(wastedUsd) : '',
  rule,
];

/** What was derived, and what the input cannot show. */
export function caveats({
  overall,
  windows,
  instances,
  categorySource,
  fewestSessions,
  enoughData,
}: Friction): string[] {
  const uncategorised = overall.categories.reduce((rest, each) => rest - each.count, overall.sessions);
  const unknown = overall.sessions - overall.idle.of;
  const lacking = [
    (overall.categories[0]?.share ?? null) === null && 'the category mix',
    overall.pivots.share === null && 'pivots',
    windows.length < 2 || (windows.at(-2)?.sessions ?? 0) < fewestSessions ? 'a comparison of windows' : false,
  ].filter((each) => typeof each === 'string');
  return [
    categorySource === 'derived' && 'The input records no categories, so they are derived from the work done.',
    categorySource && uncategorised > 0 && `${count(uncategorised, 'session has', 'sessions have')} no category.`,
    unknown > 0 && `How ${count(unknown, 'session')} ended is not on record.`,
    enoughData && lacking.length > 0 && `Not enough data for ${list(lacking)}.`,
    instances.length > 1 && `The rates pool ${count(instances.length, 'instance')}; choose one with --instance.`,
  ].filter((line) => typeof line === 'string');
}
