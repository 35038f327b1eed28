import { isSession } from '../cycle/activity.ts';
import type { Cycle } from '../cycle/cycle.ts';
import { factsOf } from '../cycle/runs.ts';
import { type Analysis, analyse, type Options } from '../pipeline/analysis.ts';
import { createScreen, type Screen } from '../pipeline/screen.ts';
import { findingsAcross, gapsOf } from '../report/build.ts';
import { createQuotes } from '../report/quotes.ts';
import { isFault, rounded } from '../report/totals.ts';
import { severityOf } from '../rules/run.ts';
import { selectionOf } from '../selection/selections.ts';
import { WINDOW, windowsOf } from '../selection/tally.ts';
import { InputError } from '../util/errors.ts';
import { groupBy } from '../util/group.ts';
import { categoriesOf } from './categories.ts';
import { createMeasure, NAME_LENGTH } from './measure.ts';
import type { Fault, Friction } from './types.ts';

export interface FrictionOptions extends Options {
  /** The number of sessions in a window; 20 by default. */
  window?: number;
}

/** Under this, one session moves a rate by more than ten points. */
const FEWEST_SESSIONS = 10;

function screenForFriction(analysis: Analysis): Promise<Screen> {
  const { quoted, quote } = createQuotes(analysis);
  for (const cycle of analysis.cycles) {
    for (const source of cycle.sources) quote(source, cycle.instance);
    for (const { source, category, choices = {} } of factsOf(cycle, 'selection'))
      for (const text of [category, ...Object.entries(choices).flat()]) quote(source, text);
  }
  return createScreen(analysis, quoted);
}

function faultsOf({ observed, across }: Analysis): Fault[] {
  const own = [...observed].flatMap(([cycle, findings]) => findings.map((each) => ({ ...each, cycles: [cycle] })));
  const faults = [...own, ...across].filter(isFault);
  return [...groupBy(faults, ({ rule }) => rule)]
    .map(
      ([rule, like]): Fault => ({
        rule,
        severity: like.some((each) => severityOf(each) === 'error') ? 'error' : 'warning',
        cycles: new Set(like.flatMap(({ cycles = [] }) => cycles.filter((cycle) => observed.has(cycle)))).size,
        wastedUsd: rounded(like.reduce((sum, each) => sum + (each.wastedUsd ?? 0), 0)) ?? 0,
      }),
    )
    .sort((a, b) => b.wastedUsd - a.wastedUsd || b.cycles - a.cycles);
}

/** Each session with the cycles without a session that follow it. Those before the first go with the first. */
function bySession(cycles: Cycle[]): Cycle[][] {
  const starts = cycles.flatMap((cycle, at) => (isSession(cycle) ? at : []));
  return starts.map((start, at) => cycles.slice(at === 0 ? 0 : start, starts[at + 1]));
}

export async function frictionOf(analysis: Analysis, windowSize = WINDOW): Promise<Friction> {
  if (!Number.isInteger(windowSize) || windowSize < 2) throw new InputError('a window takes 2 sessions or more');
  const { cycles } = analysis;
  const screen = await screenForFriction(analysis);
  const categories = categoriesOf(cycles.filter(isSession).map(selectionOf));
  const fewestSessions = Math.min(FEWEST_SESSIONS, windowSize);
  const measure = createMeasure(analysis, screen, categories, fewestSessions);
  const overall = measure(cycles, 1);
  const windows = windowsOf(bySession(cycles), windowSize);
  const positionOf = (at: number): number => Math.max(overall.sessions - (windows.length - at) * windowSize, 0) + 1;
  return {
    schemaVersion: 1,
    instances: [...new Set(cycles.flatMap(({ instance }) => instance ?? []))].map((name) =>
      screen.line(name, NAME_LENGTH),
    ),
    windowSize,
    fewestSessions,
    enoughData: overall.sessions >= fewestSessions,
    categorySource: categories.source,
    overall,
    windows: windows.map((window, at) => measure(window.flat(), positionOf(at))),
    faults: faultsOf(analysis),
    findings: findingsAcross(analysis, screen),
    ...gapsOf(analysis, screen),
  };
}

/** Measures behaviour over many cycles. What cannot be read is listed in the result's `problems`. */
export const friction = (inputs: string[], options: FrictionOptions = {}): Promise<Friction> =>
  analyse(inputs, options, (analysis) => frictionOf(analysis, options.window));
