const NO_WORK =
  /\bnothing (?:\w+ ){0,2}(?:to (?:do|pick|act|work|address|change|fix|report)|actionable|new|left|pending|needed|here|needs|requires|has changed)|\bno (?:\w+ ){0,3}(?:work|tickets?|tasks?|candidates?|action|actions|items?|alerts?|changes?|feedback|activity|updates?)\b|\balready (?:\w+ ){0,2}(?:handled|addressed|reported|done|answered|replied|commented|posted|resolved|fixed)|\b(?:all (?:quiet|clear|clean|good|caught up)|up to date|unchanged|same (?:\w+ ){0,3}as (?:before|last)|leaving it|standing by|going idle|back to sleep)\b|\b(?:awaiting|waiting (?:for|on)) (?:an? |the )?(?:human|review|maintainer|reply)/i;

const SETS_TO_WORK = /\b(?:I will|I['’]ll|let me|going to) (?:\w+ )?(?:take|start|begin|work|pick|implement|fix)\b/i;

const GAVE_UP =
  /\b(?:cannot|can['’]t|could ?n['’o]t|unable|blocked|unavailable|unreachable|denied|refused|rejected|expired|giving up|gave up|abort\w*|stopp(?:ed|ing)|stuck|paus(?:ed|ing)|fail(?:s|ed|ing)?|(?:network|auth\w*|connection|clone|push) (?:failure|error)|rate.limited|not (?:installed|available|found|allowed|permitted|reachable)|no (?:access|permission)|missing|timed out|times out|is down|needs? (?:an? )?(?:human|operator|permission|approval)|(?:login|credentials|access|token) (?:is |are )?(?:needed|required)|outage|not (?:configured|connected|possible)|(?:retry|try again|resume|continue)\w* (?:\w+ ){0,3}(?:next cycle|later)|(?:turn|tool) budget)\b/i;

/** Trouble that is the subject of the work, or only a possibility, and not what stopped it. */
const OTHER_TROUBLE =
  /\b(?:if|unless|no longer|fix(?:ed|es)|added|root cause)\b[^.;,\n]{0,120}|\b(?:CI|e2e|checks?|pipeline|job) (?:\w+ ){0,2}fail\w*|\bfail\w* (?:CI|e2e|checks?|pipeline|job)\b/gi;

/** These only back up what the calls show; no finding rests on the agent's word alone. */
export const saysNoWork = (text: string): boolean =>
  text.includes('NO_WORK_FOUND') || (NO_WORK.test(text) && !SETS_TO_WORK.test(text));
export const saysItGaveUp = (text: string): boolean => GAVE_UP.test(text.replace(OTHER_TROUBLE, ''));
