import { isPivot, pivotsOf } from '../selection/pivots.ts';
import { cyclesOf, ofAgent, type Selection, selectionsByAgent } from '../selection/selections.ts';
import { WINDOW } from '../selection/tally.ts';
import { groupBy } from '../util/group.ts';
import { count, number, percent } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

/** Pivots in a row away from one recommendation. */
function streaksOf(compared: Selection[]): Selection[][] {
  const streaks: Selection[][] = [];
  compared.forEach((selection, at) => {
    if (!isPivot(selection)) return;
    const before = compared[at - 1];
    if (before && isPivot(before) && before.recommended === selection.recommended) streaks.at(-1)?.push(selection);
    else streaks.push([selection]);
  });
  return streaks;
}

function conflicts(sessions: Selection[], overrides: number): Observation[] {
  const { compared, pivots, unexplained } = pivotsOf(sessions);
  const rate =
    `${number(pivots.length)} of ${count(compared.length, 'session')}${ofAgent(sessions)} pivoted ` +
    `(${percent(pivots.length / compared.length)}), ` +
    `${unexplained.length ? number(unexplained.length) : 'none'} of them unexplained.`;
  const long = streaksOf(compared).filter((streak) => streak.length >= overrides);
  return [...groupBy(long, ([first]) => first?.recommended)].map(([recommended, streaks]) => {
    const longest = streaks.reduce((best, streak) => (streak.length >= best.length ? streak : best));
    const overridden = streaks.flat();
    const since = compared.length - 1 - compared.lastIndexOf(overridden.at(-1) as Selection);
    const again = streaks.length > 1 ? `, in the longest of ${number(streaks.length)} such streaks` : '';
    const over = since >= WINDOW ? ` It has not recurred in the last ${count(since, 'session')}.` : '';
    return {
      message: `The selector recommended "${recommended}" and was overridden ${number(longest.length)} times running${again}. ${rate}${over}`,
      evidence: longest.map(
        ({ mark, category, pivotReason }) =>
          mark && { ...mark, text: `recommended ${recommended}, did ${category}: ${pivotReason ?? 'no reason given'}` },
      ),
      cycles: cyclesOf(overridden),
    };
  });
}

export const selectorConflict = defineRule({
  id: 'selector-conflict',
  title: 'The selector is at odds with its guard',
  boundary: 'selection',
  severity: 'warning',
  meaning:
    "One agent's selector makes the same recommendation, and the session does something else, `overrides` times running. A pivot is unexplained when no reason is on record.",
  firstCheck:
    'why this recommendation keeps its score after it is overridden: a boost or an alias that ignores what is already overrepresented.',
  wrongWhen:
    'The recommended work was blocked for a while, or the selector and the sessions name categories differently.',
  thresholds: { overrides: 3 },
  across: (cycles, { thresholds }) =>
    selectionsByAgent(cycles).flatMap((sessions) => conflicts(sessions, thresholds.overrides)),
});
