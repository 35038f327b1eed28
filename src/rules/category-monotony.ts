import { cyclesOf, endsOf, ofAgent, type Selection, selectionsByAgent } from '../selection/selections.ts';
import { tally, WINDOW, windowsOf } from '../selection/tally.ts';
import { list, number, percent } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

const THRESHOLDS = { cycles: WINDOW, dominantShare: 0.6, neglectedShare: 0.05 };
const MOST_NAMED = 3;

const mixOf = (sessions: Selection[]): ReturnType<typeof tally> => tally(sessions.map(({ category }) => category));

/** A category was in use if it was not neglected on the whole, or came up more than once in a window. */
function inUse(earlier: Selection[], size: number, least: number): string[] {
  const repeated = new Set(
    windowsOf(earlier, size).flatMap((window) => mixOf(window).flatMap(({ name, count }) => (count > 1 ? name : []))),
  );
  return mixOf(earlier).flatMap(({ name, count }) =>
    repeated.has(name) || count / earlier.length >= least ? name : [],
  );
}

function monotony(sessions: Selection[], { cycles, dominantShare, neglectedShare }: typeof THRESHOLDS): Observation[] {
  const size = Math.max(Math.round(cycles), 1);
  const [earlier, recent] = [sessions.slice(0, -size), sessions.slice(-size)];
  const mix = mixOf(recent);
  const [top] = mix;
  if (!top || top.count / size < dominantShare) return [];
  const shareOf = (category: string): number => (mix.find(({ name }) => name === category)?.count ?? 0) / size;
  const neglected = inUse(earlier, size, neglectedShare).filter(
    (name) => name !== top.name && shareOf(name) < neglectedShare,
  );
  if (neglected.length === 0) return [];

  const dominant = recent.filter(({ category }) => category === top.name);
  const named = neglected.slice(0, MOST_NAMED);
  const others = neglected.length > named.length ? [`${number(neglected.length - named.length)} more`] : [];
  const share = `${number(top.count)} of the last ${number(size)} sessions${ofAgent(sessions)} (${percent(top.count / size)})`;
  const starved = list([...named.map((name) => `"${name}"`), ...others]);
  const left = `${neglected.length > 1 ? 'have' : 'has'} ${neglected.some(shareOf) ? `under ${percent(neglectedShare)}` : 'none'}`;
  return [
    {
      message: `"${top.name}" has ${share}, while ${starved}, in use before, ${left}.`,
      evidence: [
        ...named.map((name) => earlier.findLast(({ category }) => category === name)?.mark),
        ...endsOf(dominant),
      ],
      cycles: cyclesOf(dominant),
    },
  ];
}

export const categoryMonotony = defineRule({
  id: 'category-monotony',
  title: 'One kind of work crowds out the others',
  boundary: 'selection',
  severity: 'warning',
  meaning:
    "One category has `dominantShare` of an agent's last `cycles` sessions, while one that was in use before has under `neglectedShare`. Only categories that the runner recorded count.",
  firstCheck:
    'the scores of the neglected categories, and whether a boost meant for them goes to the dominant one through an alias.',
  wrongWhen: 'The agent was told to concentrate on one thing, or the neglected kind of work has run out.',
  thresholds: THRESHOLDS,
  across: (cycles, { thresholds }) => selectionsByAgent(cycles).flatMap((sessions) => monotony(sessions, thresholds)),
});
