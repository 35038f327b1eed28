import { literal } from '../../util/patterns.ts';
import { type Finder, type Kind, type RedactionOptions, rangeOf } from '../detector.ts';
import { SHORTEST_KNOWN_VALUE } from '../words.ts';

/** How a user's pattern is compiled, here and when the configuration is checked. */
export const compilePattern = (source: string): RegExp => new RegExp(source, 'dgm');

const finderOf =
  (kind: Kind, pattern: RegExp): Finder =>
  (text) =>
    [...text.matchAll(pattern)]
      .map((match) => rangeOf(kind, match.indices?.[1]?.[0] ?? match.index, match[1] ?? match[0]))
      .filter(({ value }) => value !== '');

function literalFinders(kind: Kind, literals: string[], flags: string): Finder[] {
  const longestFirst = literals.toSorted((a, b) => b.length - a.length);
  const source = longestFirst.map(literal).join('|');
  return source ? [finderOf(kind, new RegExp(source, flags))] : [];
}

/** What the configuration adds. Its longer values are left to the index of known values. */
export function customFinders({ terms = [], patterns = [], values = [] }: RedactionOptions): Finder[] {
  const shortValues = values.filter((value) => value.length < SHORTEST_KNOWN_VALUE);
  return [
    ...literalFinders('term', terms, 'gi'),
    ...literalFinders('secret', shortValues, 'g'),
    ...patterns.map((source) => finderOf('secret', compilePattern(source))),
  ];
}
