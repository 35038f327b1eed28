import { nearest } from '../util/nearest.ts';
import { list } from '../util/words.ts';

const MOST_LISTED = 12;

/** What to say after the name of a key that is not among the `known`. */
export function unknownKey(key: string, known: string[]): string {
  if (known.length === 0) return 'is not known: nothing can be set here';
  const meant = nearest(key, known);
  if (meant) return `is not known: did you mean ${meant}?`;
  return known.length > MOST_LISTED ? 'is not known' : `is not known: this takes ${list(known)}`;
}
