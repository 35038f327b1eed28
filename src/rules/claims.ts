import type { Mark, Session } from '../cycle/cycle.ts';
import { anyOf, phrases } from '../util/patterns.ts';
import { clip, lineAt } from '../util/text.ts';

const HEDGED = anyOf(
  'i',
  phrases(
    /not|no|none|nothing|neither|nor|never|cannot|unable|without/,
    /should|would|will|once|if|when|until|before|to be|can be/,
    /needs?|ensure|make|next|to-?do|try/,
    /already|earlier|previous(?:ly)?/,
    /fail\w*|blocked|denied|rejected/,
  ),
  /n['’]t\b|\[ \]|\?/,
);

const NO_FAILING_TESTS = /\b(?:no|zero) (?:test failures|failing tests)\b/gi;
/** "No failures" denies nothing, and "fixed the failing test" admits nothing. */
const GOOD_NEWS =
  /\b(?:with )?(?:no|0|zero|without) (?:new )?(?:fail\w*|errors?|regressions?)|\bfixed (?:\w+ ){0,2}fail\w*/gi;
/** A longer line is not quoted whole, since the claim could be cut off. */
const LONGEST_LINE = 200;
const CLAUSE_END = /(?<=[.!?;,])\s|\n| — | → | so | and (?=all |the |will |needs? )/;

/** The words that say what the agent claims, without Markdown's emphasis. */
export const plainWords = (text: string): string =>
  text.replace(NO_FAILING_TESTS, 'tests pass').replace(GOOD_NEWS, '').replaceAll('**', '');

/** The line of the final message that makes a claim with all these signs outright, as evidence. */
export function findClaim({ closingText, finalMessage }: Session, ...signs: RegExp[]): Mark | null {
  const states = (words: string): boolean => signs.every((sign) => sign.test(words)) && !HEDGED.test(words);
  const clause = closingText.split(CLAUSE_END).find((each) => states(plainWords(each)));
  if (!finalMessage || clause === undefined) return null;
  const line = lineAt(closingText, closingText.indexOf(clause));
  return { ...finalMessage, text: clip(line.length <= LONGEST_LINE ? line : clause.trim()) };
}
