import { list } from '../util/words.ts';

const MOST_LISTED = 12;

function letterPairs(name: string): string[] {
  const letters = ` ${name.toLowerCase().replace(/[-_]/g, '')} `;
  return [...letters.slice(1)].map((_, at) => letters.slice(at, at + 2));
}

/** The share of letter pairs that two names have in common. */
function likeness(a: string, b: string): number {
  const [ofA, ofB] = [new Set(letterPairs(a)), new Set(letterPairs(b))];
  return (2 * [...ofA].filter((pair) => ofB.has(pair)).length) / (ofA.size + ofB.size);
}

/** What to say after the name of a key that is not among the `known`. */
export function unknownKey(key: string, known: string[]): string {
  const [nearest] = known.toSorted((a, b) => likeness(key, b) - likeness(key, a));
  if (nearest === undefined) return 'is not known: nothing can be set here';
  if (likeness(key, nearest) >= 0.5) return `is not known: did you mean ${nearest}?`;
  return known.length > MOST_LISTED ? 'is not known' : `is not known: this takes ${list(known)}`;
}
