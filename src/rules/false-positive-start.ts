import type { Cycle } from '../cycle/cycle.ts';
import { isObviousBot } from '../preflight/authors.ts';
import { newComments, voiceByAgent, voiceOf } from '../preflight/feedback.ts';
import type { Comment, Item } from '../preflight/model.ts';
import { ownTrigger, type Trigger, triggersOf, waitingTrigger } from '../preflight/triggers.ts';
import { capitalised, minuteOf } from '../util/words.ts';
import { declaredIdle, endedIdle, inPayload, nameItem, quoteItem } from './idle.ts';
import { defineRule } from './rule.ts';

const FIRST_CHECKS = {
  'addressed-feedback': "the review's time against last_addressed, in",
  'bot-feedback': 'how authors are told from bots, in',
  'handled-ci-failure': "the provider's response against the start signal of",
  'no-repository': 'how repo: labels are resolved before a candidate counts, in',
  'parked-task': 'which values of last_step count as interrupted, in',
  'nothing-actionable': 'what counts as work, in',
  unknown: "the provider's response against the start signal of",
};

interface Explanation {
  cause: keyof typeof FIRST_CHECKS;
  why: string;
  comment?: Comment;
}

const PARKED = /posted|await|wait|block|park|pause|human|review|question|asked|requested|pending|hold|needs/i;
/** The agent's own words name the cause only where the task's record does not. */
const WAITS = /\b(?:awaiting|waiting (?:for|on)|blocked (?:by|on)|parked|on hold)\b[^.,;\n]{0,60}/i;

function explainComments(item: Item, closing: string | undefined, bots: string[] | undefined): Explanation | undefined {
  const settled = voiceByAgent(item, closing, bots);
  const comments = newComments(item);
  const voiced = (voice: string): Comment[] =>
    comments.filter((comment) => (settled ?? voiceOf(comment, bots)) === voice);
  const [[approval], [reply], routine] = [voiced('approval'), voiced('reply'), voiced('routine')];
  const name = nameItem(item);
  if (reply && voiced('request').length) {
    return { cause: 'addressed-feedback', why: `The feedback on ${name} had been answered already`, comment: reply };
  }
  if (approval) {
    return {
      cause: 'nothing-actionable',
      why: `The new comment on ${name}, by ${approval.author}, asks for nothing`,
      comment: approval,
    };
  }
  // A bot that the script knows cannot be why it started on failing checks.
  const bot = [...routine, ...voiced('reply')].find(
    ({ author }) => item.bucket !== 'CI FAILING' || !isObviousBot(author),
  );
  return (
    bot && {
      cause: 'bot-feedback',
      why: `The only news on ${name} is a routine comment by ${bot.author}`,
      comment: bot,
    }
  );
}

function explain({ item, script }: Trigger, { finalMessage }: Cycle, bots: string[] | undefined): Explanation {
  const name = nameItem(item);
  const unknown: Explanation = { cause: 'unknown', why: `Preflight listed ${name} under ${item.bucket}` };
  if (item.kind === 'candidate') {
    if (script.kind !== 'jira' || item.repositories.length) return unknown;
    return { cause: 'no-repository', why: `The candidate ${name} has no repository that could be resolved` };
  }
  const { last_addressed: addressed, last_step: step, summary } = item.fields;
  const parkedBy =
    [step, item.status, summary].find((text) => text && PARKED.test(text)) ?? WAITS.exec(finalMessage?.text ?? '')?.[0];
  if (item.bucket === 'INTERRUPTED' && parkedBy) {
    return { cause: 'parked-task', why: `${name} is waiting for a person (${parkedBy}), yet it counts as interrupted` };
  }
  if (!/FEEDBACK|CI FAILING/.test(item.bucket)) return unknown;
  const fromComments = explainComments(item, finalMessage?.text, bots);
  if (fromComments || !addressed) return fromComments ?? unknown;
  const since = `was addressed at ${minuteOf(addressed)}, nobody has commented since`;
  return item.bucket === 'CI FAILING'
    ? { cause: 'handled-ci-failure', why: `The CI failure on ${name} ${since}` }
    : { cause: 'addressed-feedback', why: `The feedback on ${name} ${since}` };
}

function explainWithoutItem({ scripts, payloadAt, runner }: Cycle, script: string): Explanation {
  const started = `${capitalised(script)} said start`;
  if (!payloadAt && !runner.some((fact) => fact.kind === 'script' && fact.status === 'start' && fact.content)) {
    return { cause: 'unknown', why: `${started}, the runner's log has no payload to tell why` };
  }
  return scripts.some(({ status, kind }) => status === 'start' && kind !== 'custom')
    ? { cause: 'nothing-actionable', why: `${started} without listing any task or candidate` }
    : { cause: 'unknown', why: started };
}

/** Where the payload does not tell what the work was, any command may have been it. */
const mayHaveWorked = ({ done, toolCalls }: Cycle, most: number): boolean => Boolean(done.run) || toolCalls > most;

export const falsePositiveStart = defineRule({
  id: 'false-positive-start',
  title: 'False-positive preflight: this session should not have started',
  boundary: 'false-positive-preflight',
  severity: 'error',
  meaning:
    'Preflight said start and the session found nothing to do, however it words that. Moving last_addressed is no work. With --expect skip, any start.',
  firstCheck: "the provider's response against the script's start signal.",
  wrongWhen:
    'The work was done by a tool that the workflow configuration does not name, or the job was only to look. A ' +
    'session that made more than `quietCalls` calls is spared unless the payload or its own words show that there' +
    ' was no work.',
  causes: Object.keys(FIRST_CHECKS),
  thresholds: { quietCalls: 12 },
  cycle(cycle, { settings, thresholds }) {
    const bots = settings.workflow?.bots;
    const unexpected = settings.expect === 'skip' && cycle.decision === 'start';
    const idle = endedIdle(cycle);
    if (!unexpected && (!idle || cycle.scripts.length === 0 || waitingTrigger(cycle, bots))) return [];

    const trigger = ownTrigger(cycle) ?? triggersOf(cycle.scripts)[0];
    const starter = trigger?.script ?? cycle.scripts.find(({ status }) => status === 'start');
    const script = starter ? `the ${starter.name} script` : 'the runner';
    const { cause, why, comment } = trigger ? explain(trigger, cycle, bots) : explainWithoutItem(cycle, script);
    const doubtful = cause === 'unknown' && !declaredIdle(cycle);
    if (!unexpected && doubtful && mayHaveWorked(cycle, thresholds.quietCalls)) return [];
    return [
      {
        cause,
        confidence: doubtful || !cycle.hasTranscript ? 'medium' : 'high',
        message: `${why}, ${idle ? 'and the session changed nothing' : 'and a skip was expected'}.`,
        firstCheck: `${FIRST_CHECKS[cause]} ${script}.`,
        evidence: [
          inPayload(cycle, trigger ? quoteItem(trigger.item) : (starter?.text ?? 'start')) ?? cycle.prompt,
          comment && inPayload(cycle, `[${comment.time}] ${comment.author}: ${comment.body}`),
          (idle ? cycle.finalMessage : cycle.firstWork) ??
            cycle.lastStatus ??
            cycle.runner.find(({ kind }) => kind === 'recorded'),
        ],
        wastedUsd: cycle.usage.costUsd,
      },
    ];
  },
});
