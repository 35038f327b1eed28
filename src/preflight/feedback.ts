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
    /still (?:fails|errors|happens)|fails (?:for|on|with|when)|needs (?:an?|some|more|another|\w+ing)|ought to|though/,
    /(?:once|after|provided|as long as) you|(?:not|won['’]t|can['’]t|cannot) (?:merge|approve)|do the same/,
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
    /works for me|sounds good|makes sense|all good|sgtm|cheers|happy with|fine (?:by|with) me|no (?:objections?|concerns)|that fixe[ds] it/,
    /nothing (?:else|more|further)|(?:comments|concerns|points|threads) (?:are|were|have been) (?:addressed|resolved)/,
    /ack|noted|fyi|never ?mind|no (?:action|changes?|further)/,
  ),
  /^(?:(?:I|we)['’]ll |(?:I |we )?will |merging\b|cc @|ok(?:ay)?\b)/,
  // A vote, an emoji or a command to a bot.
  /^(?:\+1|r\+|:\w+:|\/(?!hold \w)[\w-]+|\W*$)/,
);

/** It has the words of a request, and takes one back. */
const WAIVER = anyOf(
  'gi',
  /\bno need (?:to|for)\b[^.,;\n]{0,80}|\bnothing (?:\w+ )?needs\b[^.,;\n]{0,80}/,
  /\b(?:please )?(?:ignore|disregard) my\b[^.,;\n]{0,80}/,
);

export type Voice = 'request' | 'suggestion' | 'approval' | 'routine' | 'reply';

/** The author's own words, without what they quote or waive. */
const ownWords = (body: string): string =>
  body
    .slice(0, 4000)
    .replace(/^>.*$/gm, '')
    .replace(/https?:\/\/\S+/g, 'link')
    .replace(WAIVER, 'never mind')
    .trim();

/** The voice that a comment's author or words show, if they show one. */
function shownVoice({ author, body, list }: Comment, bots: string[] = []): Voice | undefined {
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
  if (DEMAND.test(words)) return 'request';
  return ASKS_NOTHING.test(words) ? 'approval' : undefined;
}

/** Most of what a reviewer merely states is a request. */
export const voiceOf = (comment: Comment, bots?: string[]): Voice => shownVoice(comment, bots) ?? 'request';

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

const CALLED_ROUTINE = phrases(/(?<!-)bots?(?![/-])|automated|automation/);
const CALLED_APPROVAL = phrases(
  /(?:an|only|just) approval|approval only|approving comment/,
  /asks? (?:for )?nothing|nothing (?:is )?(?:asked|requested)|no (?:request|ask)s?/,
  /thank.you|informational|fyi|acknowledge?ment/,
);

/** Where the only new comment does not show what it is, the agent's closing words on it settle that. */
export function voiceByAgent(item: Item, closing = '', bots?: string[]): 'routine' | 'approval' | undefined {
  const [comment, ...others] = newComments(item);
  if (!comment || others.length > 0 || shownVoice(comment, bots)) return undefined;
  const seemsHuman = comment.author.includes(' ') || /\b(?:I|we|my|our)\b/i.test(comment.body);
  if (!seemsHuman && CALLED_ROUTINE.test(closing)) return 'routine';
  return CALLED_APPROVAL.test(closing) ? 'approval' : undefined;
}
