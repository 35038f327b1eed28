import type { Mark, Session } from '../cycle/cycle.ts';
import { clip } from '../util/text.ts';

const HEDGED =
  /\b(?:not|no|never|cannot|unable|without|should|would|will|once|if|when|until|before|need|needs|ensure|make sure|to be|can be|try|already|earlier|previous(?:ly)?|fail\w*|blocked|denied|rejected)\b|n['’]t\b|\[ \]|\?/i;

/** The clause of the final message that makes this claim outright, as evidence. */
export function findClaim({ closingText, finalMessage }: Session, claim: RegExp): Mark | undefined {
  if (!finalMessage || !claim.test(closingText)) return undefined;
  const clause = closingText.split(/(?<=[.!?;,])\s|\n| — | → /).find((each) => claim.test(each) && !HEDGED.test(each));
  return clause === undefined ? undefined : { ...finalMessage, text: clip(clause.trim()) };
}
