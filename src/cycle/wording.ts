import { anyOf, phrases } from '../util/patterns.ts';

const NO_WORK = phrases(
  /nothing (?:\w+ ){0,2}to (?:do|pick|act|work|address|change|fix|report)\w*/,
  /nothing (?:\w+ ){0,2}(?:actionable|new|left|pending|needed|here|needs|requires|has changed)/,
  /no (?:\w+ ){0,3}(?:work|tickets?|tasks?|candidates?|actions?|items?|alerts?|changes?|feedback|activity|updates?)/,
  /already (?:\w+ ){0,2}(?:handled|addressed|reported|done|answered|replied|commented|posted|resolved|fixed)/,
  /all (?:quiet|clear|clean|good|caught up)/,
  /up to date|unchanged|same (?:\w+ ){0,3}as (?:before|last)/,
  /leaving it|standing by|going idle|back to sleep/,
  /(?:awaiting|waiting (?:for|on)) (?:an? |the )?(?:human|review|maintainer|reply)\w*/,
);

const SETS_TO_WORK = /\b(?:I will|I['’]ll|let me|going to) (?:\w+ )?(?:take|start|begin|work|pick|implement|fix)\b/i;

const GAVE_UP = phrases(
  /cannot|can['’]t|could ?n['’o]t|unable|fail(?:s|ed|ing)?/,
  /giving up|gave up|abort\w*|stopp(?:ed|ing)|stuck|paus(?:ed|ing)/,
  /blocked|denied|refused|rejected|expired|rate.limited|no (?:access|permission)/,
  /unavailable|unreachable|missing|timed out|times out|is down|outage/,
  /(?:network|auth\w*|connection|clone|push) (?:failure|error)/,
  /not (?:installed|available|found|allowed|permitted|reachable|configured|connected|possible)/,
  /needs? (?:an? )?(?:human|operator|permission|approval)/,
  /(?:login|credentials|access|token) (?:is |are )?(?:needed|required)/,
  /(?:retry|try again|resume|continue)\w* (?:\w+ ){0,3}(?:next cycle|later)/,
  /(?:turn|tool) budget/,
);

/** Trouble that is the subject of the work, or only a possibility, and not what stopped it. */
const OTHER_TROUBLE = anyOf(
  'gi',
  /\b(?:if|unless|no longer|fix(?:ed|es)|added|root cause)\b[^.;,\n]{0,120}/,
  /\b(?:CI|e2e|checks?|pipeline|job) (?:\w+ ){0,2}fail\w*/,
  /\bfail\w* (?:CI|e2e|checks?|pipeline|job)\b/,
);

/** These only back up what the calls show; no finding rests on the agent's word alone. */
export const saysNoWork = (text: string): boolean =>
  text.includes('NO_WORK_FOUND') || (NO_WORK.test(text) && !SETS_TO_WORK.test(text));
export const saysItGaveUp = (text: string): boolean => GAVE_UP.test(text.replace(OTHER_TROUBLE, ''));
