import type { Source } from '../input/source.ts';
import type { KnownValue, RedactionOptions } from './detector.ts';

/** The values that a source shows to be secret; with `words`, only those that concern these words. */
export async function findKnownValues(
  _source: Source,
  _options: RedactionOptions | undefined,
  _words?: string[],
): Promise<KnownValue[]> {
  return [];
}

/** The words of texts about to be printed that could be a known value, or part of one. */
export const wordsToLookUp = (_texts: string[]): string[] => [];
