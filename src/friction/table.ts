import { bar, sparkline } from '../report/plot.ts';
import { dollars, number, percent } from '../util/words.ts';
import type { Friction, Measures, NamedRate, Rate } from './types.ts';

const MOST_CATEGORIES = 8;
const MOST_DECISIONS = 3;
const MOST_VALUES = 4;
const PLOT_WIDTH = 16;

export interface Row {
  label: string;
  /** Rows that belong together share it. */
  group: string;
  /** A rate, or dollars. */
  of: (measures: Measures) => Rate | number | null;
  /** Less of it is better. */
  isFriction?: boolean;
}

const NO_DATA: Rate = { count: 0, of: 0, share: null };

/** The most frequent names, and one row for the rest. */
function mixRows(group: string, mixOf: (measures: Measures) => NamedRate[], overall: Measures, most: number): Row[] {
  const all = mixOf(overall).map(({ name }) => name);
  const names = all.slice(0, all.length > most ? most - 1 : most);
  const sum = (label: string, wanted: (name: string) => boolean): Row => ({
    label,
    group,
    of(measures) {
      const mix = mixOf(measures);
      const { of, share } = mix[0] ?? NO_DATA;
      const count = mix.reduce((total, each) => total + (wanted(each.name) ? each.count : 0), 0);
      return { count, of, share: share === null ? null : count / of };
    },
  });
  const rest = all.length - names.length;
  return [
    ...names.map((name) => sum(name, (each) => each === name)),
    ...(rest ? [sum(`${number(rest)} others`, (name) => !names.includes(name))] : []),
  ];
}

export function rowsOf({ overall, categorySource }: Friction): Row[] {
  const friction = (label: string, of: Row['of']): Row => ({ label, of, group: '', isFriction: true });
  const pivots = [friction('pivots', (each) => each.pivots), friction('unexplained', (each) => each.unexplainedPivots)];
  const money = [
    { label: 'cost', group: '', of: (each: Measures) => each.costUsd },
    friction('wasted', (each) => each.wastedUsd),
  ];
  const valuesOf = (wanted: string) => (each: Measures) =>
    each.decisions.find(({ name }) => name === wanted)?.values ?? [];
  return [
    ...(overall.idle.of ? [friction('idle', (each) => each.idle), friction('failed', (each) => each.failed)] : []),
    ...(overall.pivots.of ? pivots : []),
    ...(overall.costUsd === null ? [] : money),
    ...mixRows(
      categorySource === 'derived' ? 'work done' : 'category',
      (each) => each.categories,
      overall,
      MOST_CATEGORIES,
    ),
    ...overall.decisions
      .slice(0, MOST_DECISIONS)
      .flatMap(({ name }) => mixRows(name, valuesOf(name), overall, MOST_VALUES)),
  ];
}

const amountOf = (value: ReturnType<Row['of']>): number | null =>
  typeof value === 'number' ? value : (value?.share ?? null);

/** Where there is too little for a share, the bare count. */
export function cell(value: ReturnType<Row['of']>): string {
  if (typeof value === 'number') return dollars(value);
  if (!value?.of) return '–';
  return value.share === null ? `${value.count}/${value.of}` : percent(value.share);
}

/** The last window less the one before, in points or dollars. Sums compare only between windows of one size. */
export function changeOf({ of }: Row, windows: Measures[]): number | null {
  const [before, last] = windows.slice(-2);
  if (!before || !last) return null;
  const [from, to] = [amountOf(of(before)), amountOf(of(last))];
  if (from === null || to === null) return null;
  if (typeof of(last) !== 'number') return Math.round(to * 100) - Math.round(from * 100);
  return before.sessions === last.sessions ? (Math.round(to * 100) - Math.round(from * 100)) / 100 : null;
}

function changeCell(row: Row, { windows, overall }: Friction): string {
  const change = changeOf(row, windows);
  if (!change) return change === 0 ? '=' : '';
  const size = typeof row.of(overall) === 'number' ? dollars(Math.abs(change)) : Math.abs(change);
  return `${change > 0 ? '+' : '-'}${size}`;
}

const hasTrend = ({ windows, windowSize }: Friction): boolean =>
  windows.filter(({ sessions }) => sessions === windowSize).length > 2;

function plotCell({ of }: Row, friction: Friction): string {
  const { windows, windowSize, overall } = friction;
  const isMoney = typeof of(overall) === 'number';
  if (!hasTrend(friction)) return isMoney ? '' : bar(amountOf(of(windows.at(-1) ?? overall)) ?? 0, PLOT_WIDTH);
  const values = windows.filter(({ sessions }) => sessions === windowSize).map((window) => amountOf(of(window)));
  // A least top keeps one session in twenty from looking like a peak.
  return sparkline(values, PLOT_WIDTH, isMoney ? 0.01 : 0.5);
}

export interface Table {
  head: string[];
  rows: { row: Row; cells: string[] }[];
}

/** A row a measure and a column a window, of which the newest `mostWindows` are shown. */
export function tableOf(friction: Friction, mostWindows: number): Table {
  const { overall, windows } = friction;
  const shown = windows.length > 1 ? windows.slice(-mostWindows) : [];
  const span = ({ position, sessions }: Measures): string =>
    sessions > 1 ? `${position}–${position + sessions - 1}` : `${position}`;
  const plotted = hasTrend(friction) ? 'trend' : shown.length ? `last ${windows.at(-1)?.sessions}` : '';
  const compared = <Cell>(each: Cell): Cell[] => (shown.length ? [each] : []);
  return {
    head: ['sessions', 'all', ...shown.map(span), ...compared('change'), plotted],
    rows: rowsOf(friction).map((row) => ({
      row,
      cells: [
        row.label,
        ...[overall, ...shown].map((measures) => cell(row.of(measures))),
        ...compared(changeCell(row, friction)),
        plotCell(row, friction),
      ],
    })),
  };
}
