import { factsOf } from '../cycle/runs.ts';
import { type Choice, decisionsOf } from '../selection/choices.ts';
import { cyclesOf, ofAgent, selectionsByAgent } from '../selection/selections.ts';
import { WINDOW } from '../selection/tally.ts';
import { number } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

const THRESHOLDS = { cycles: WINDOW, cyclesSinceVaried: 2 * WINDOW };

function quote({ name, value, selection }: Choice): Observation['evidence'][number] {
  const fact = factsOf(selection.cycle, 'selection').findLast(({ choices }) => choices?.[name] === value);
  return fact && { ...fact, text: `${name}: ${value}` };
}

function constancy(made: Choice[], thresholds: typeof THRESHOLDS): Observation[] {
  const last = made.at(-1) as Choice;
  const variedAt = made.findLastIndex(({ value }) => value !== last.value);
  const other = made[variedAt];
  const same = made.slice(variedAt + 1);
  if (same.length < (other ? thresholds.cyclesSinceVaried : thresholds.cycles)) return [];
  const sessions = same.map(({ selection }) => selection);
  const span = `${other ? 'each of the last' : 'all'} ${number(same.length)} sessions${ofAgent(sessions)}`;
  return [
    {
      cause: other ? 'stopped-varying' : 'never-varied',
      message: `The decision "${last.name}" was "${last.value}" in ${span}${other ? `, and "${other.value}" just before` : ''}.`,
      evidence: [other, same[0], same[same.length >> 1], last].map((choice) => choice && quote(choice)),
      cycles: cyclesOf(sessions),
    },
  ];
}

export const constantDecision = defineRule({
  id: 'constant-decision',
  title: 'A decision that should vary never does',
  boundary: 'selection',
  severity: 'warning',
  meaning:
    "A decision that an agent's runner records as a choice, such as scope, has had one value in `cycles` sessions" +
    ' and never another. One that did vary must have been the same for `cyclesSinceVaried`.',
  firstCheck: 'the condition that returns this value, and whether routine background state always meets it.',
  wrongWhen: 'The value is pinned on purpose.',
  causes: ['never-varied', 'stopped-varying'],
  thresholds: THRESHOLDS,
  across: (cycles, { thresholds }) =>
    selectionsByAgent(cycles)
      .flatMap((sessions) => [...decisionsOf(sessions).values()])
      .flatMap((made) => constancy(made, thresholds)),
});
