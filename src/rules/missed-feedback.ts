import { openRequest } from '../preflight/feedback.ts';
import { waitingTrigger } from '../preflight/triggers.ts';
import { minuteOf } from '../util/words.ts';
import { endedIdle, inPayload, nameItem, quoteItem } from './idle.ts';
import { defineRule } from './rule.ts';

export const missedFeedback = defineRule({
  id: 'missed-feedback',
  title: 'Missed feedback: a request got no answer',
  boundary: 'provider-events',
  severity: 'error',
  meaning:
    "A person's request or question, or a review bot's suggestion, newer than last_addressed, got neither a reply nor a push, and the session did no other work instead. " +
    "A lone comment that has no words of a request is spared if the agent calls it a bot's or an approval.",
  firstCheck: "the comment's author and time against last_addressed, and whether the request is still open.",
  wrongWhen:
    'The comment only informs, in words that read like a request, or its author is a bot that `workflow.bots` does not name.',
  cycle(cycle, { settings }) {
    const bots = settings.workflow?.bots;
    const item = endedIdle(cycle) ? waitingTrigger(cycle, bots)?.item : undefined;
    const request = item && openRequest(item, bots);
    if (!item || !request) return [];
    const asked = `${request.author} asked for something on ${nameItem(item)} at ${minuteOf(request.time)}`;
    const touched = cycle.done.task ? ' It updated the task, so the request may not start another session.' : '';
    return [
      {
        message: `${asked}, and the session neither replied nor pushed.${touched}`,
        evidence: [
          inPayload(cycle, quoteItem(item)),
          inPayload(cycle, `[${request.time}] ${request.author}: ${request.body}`),
          cycle.done.task,
          cycle.finalMessage,
        ],
        wastedUsd: cycle.usage.costUsd,
      },
    ];
  },
});
