import { anyOf, phrases } from '../util/patterns.ts';
import { asTime, MINUTE } from '../util/time.ts';
import { isBot, isReviewBot } from './authors.ts';
import type { Comment, Item } from './model.ts';

const SUGGESTION =
  /suggest|potential (?:issue|bug)|\bconsider\b|nitpick|\b(?:issue|bug)(?: \(\w+\))?:|\bshould\b|\bplease\b|actionable comments posted: \**[1-9]/i;
const NOTHING_FOUND = /no (?:actionable|issues|comments|suggestions)|actionable comments posted: \**0|review skipped/i;

/** What only a machine writes, whatever its author is called. */
const ROUTINE_OPENINGS = anyOf(
  '',
  /coverage (?:report|\w+creased|remained|is)|all modified|quality gate/,
  /deploy(?:ment)? (?:preview|succe|complete)|preview (?:is )?(?:ready|deployed|available)/,
  /(?:build|pipeline|job|retest|scan) (?:#?\d+ )?(?:succeeded|passed|finished|completed|started|triggered|queued)/,
  /(?:bundle )?size (?:report|change)/,
  /(?:lighthouse|benchmark|test) (?:report|results)\b(?! (?:are|is|show|look))/,
  /<!-- |\[APPROVALNOTIFIER\]/,
  /this \w+ (?:was|has been) automatically|this is an automated|automated (?:message|comment|report)/,
);
const ROUTINE = new RegExp(`^(?:#+ )?\\W{0,4}(?:${ROUTINE_OPENINGS.source})`, 'i');
/** On Jira the agent shares a person's account, so only the shape of its reports tells them apart. */
const OWN_REPORT = /^(?:### |h3\. |\|.*\||[PM]R(?::| (?:is )?(?:open|created|updated|merged)))/;
const OWN_REPLY = /^(?:@\S+ )?(?:done|fixed|addressed|updated|pushed|resolved|renamed|thanks|good (?:catch|point))\b/i;

const PLAIN_REQUEST =
  /\?(?:\s|$)|\b(?:please|pls|(?:can|could|would) you|but|however|before (?:we )?merg|nit:|needs? to|must)\b/i;
const ORDERS = anyOf(
  '',
  /add|remove|rename|revert|restore|use|move|drop|fix|change|update|handle/,
  /split|squash|rebase|replace|extract|delete|avoid|make|keep(?! it up)|don['’]t(?! worry)/,
);
/** An order or a complaint, which praise in the same comment does not take back. */
const DEMAND = anyOf(
  'i',
  new RegExp(String.raw`(?:^|[.!,:;] |\n)(?:[-*] |just |also |now )?(?:${ORDERS.source})\s`),
  phrases(
    /(?:is|are|still) (?:missing|broken|wrong|failing)|breaks|crashes|does(?:n['’]t| not) work\w*/,
    /nits?|one (?:more|last|small) thing|not (?:yet )?approv\w*/,
    /let['’]s|consider\w*|instead|would be (?:good|nice|better|great)/,
    /(?:we|I)(?:['’]d)? (?:also |still )?(?:want|prefer|suggest)\w*/,
    /should(?! (?:do it|be (?:good|fine|ok)))\w*/,
  ),
);
const ASKS_NOTHING = anyOf(
  'i',
  phrases(
    /lgtm|looks? (?:good|great|fine)|approv(?:e|ed|ing)|ship it|good to (?:go|merge)/,
    /thanks?|thank you|thx|nice|great|perfect|well done|good (?:job|work)/,
    /works for me|sounds good|makes sense|all good/,
    /ack|noted|fyi|never ?mind|no (?:action|changes?|further)/,
  ),
  /^(?:(?:I|we)['’]ll |(?:I |we )?will |merging\b|cc @|ok(?:ay)?\b)/,
  // A vote, an emoji or a command to a bot.
  /^(?:\+1|:\w+:|\/[\w-]+|\W*$)/,
);

export type Voice = 'request' | 'suggestion' | 'approval' | 'routine' | 'reply';

/** The author's own words, without what they quote. */
const ownWords = (body: string): string =>
  body
    .slice(0, 4000)
    .replace(/^>.*$/gm, '')
    .replace(/https?:\/\/\S+/g, 'link')
    .trim();

export function voiceOf({ author, body, list }: Comment, bots: string[] = []): Voice {
  const words = ownWords(body);
  if (bots.some((bot) => bot.toLowerCase() === author.toLowerCase())) return 'routine';
  if (isReviewBot(author)) {
    return SUGGESTION.test(words) && !NOTHING_FOUND.test(words) ? 'suggestion' : 'routine';
  }
  if (isBot(author)) return OWN_REPLY.test(words) ? 'reply' : 'routine';
  if (ROUTINE.test(words)) return 'routine';
  if (words.startsWith('[REVIEW CHANGES_REQUESTED]')) return 'request';
  if (PLAIN_REQUEST.test(words)) return list === 'jira_comments' && words.startsWith('### ') ? 'reply' : 'request';
  if (list === 'jira_comments' && OWN_REPORT.test(words)) return 'reply';
  return ASKS_NOTHING.test(words) && !DEMAND.test(words) ? 'approval' : 'request';
}

/** The comments since `last_addressed`, newest first. The scripts compare to the minute, and so does this. */
export function newComments(item: Item): Comment[] {
  const addressed = asTime(item.fields.last_addressed?.slice(0, 16));
  if (addressed === null) return item.comments;
  return item.comments.filter((comment) => (asTime(comment.time) ?? Infinity) >= addressed + MINUTE);
}

/** The newest request that nobody has answered or withdrawn. */
export function openRequest(item: Item, bots?: string[]): Comment | undefined {
  if (item.kind !== 'task') return undefined;
  const satisfied = new Set<string>();
  for (const comment of newComments(item)) {
    const voice = voiceOf(comment, bots);
    if (voice === 'reply') return undefined;
    if (voice === 'approval' && /lgtm|approv|never ?mind/i.test(comment.body)) satisfied.add(comment.author);
    if ((voice === 'request' || voice === 'suggestion') && !satisfied.has(comment.author)) return comment;
  }
  return undefined;
}
