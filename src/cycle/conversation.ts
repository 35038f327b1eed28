import type { Event, EventOf } from '../formats/event.ts';
import { clip, digest, tailOf } from '../util/text.ts';
import type { Call, Ending, Failure, Mark, Session } from './cycle.ts';

type Facts = Pick<
  Session,
  'prompt' | 'finalMessage' | 'closingText' | 'ending' | 'apiRetries' | 'blockedStops' | 'lastPromptLine'
> & { apiFailures: Failure[] };

export interface Conversation {
  follow(event: Event): void;
  finish(calls: Call[]): Facts;
}

const CLOSING_LENGTH = 4000;
const MOST_DIGESTED = 20_000;

const ENDED_BY: Partial<Record<Event['kind'], string>> = {
  thinking: 'The agent was thinking',
  result: 'A result came back, and nothing followed',
};

/** Follows the turns of the main thread. A transcript has no end marker, so its ending is whatever came last. */
export function createConversation(source: string): Conversation {
  const apiFailures: Failure[] = [];
  const apiRetries: Mark[] = [];
  const blockedStops: Mark[][] = [];
  let stops: Mark[] | undefined;
  let prompt: Facts['prompt'] = null;
  let lastPromptLine = 0;
  let lastAnswerLine = 0;
  let said: EventOf<'message'> | undefined;
  let last: Event | undefined;
  let reason: Ending['reason'] = 'cut-off';

  const mark = (event: Event, text: string): Mark => ({
    source,
    line: event.line,
    time: event.time,
    text: clip(text.trim()),
  });

  function endWith(event: Event, next: Ending['reason']): void {
    last = event;
    reason = next;
  }

  function onPrompt(event: EventOf<'prompt'>): void {
    if (event.byHarness) return;
    const template = /^\s*(?:<command-|\/[\w:-]+(?:\s|$))/.test(event.text);
    if (!prompt) {
      const ends = `${event.text.slice(0, MOST_DIGESTED)}${event.text.length}`;
      prompt = { digest: digest(ends), template, ...mark(event, event.text) };
    }
    lastPromptLine = event.line;
    stops = undefined;
    // A command such as /exit asks for no answer, and a prompt after an API error does not mend it.
    if (!(last && (template || reason === 'api-error'))) endWith(event, 'cut-off');
  }

  function onApiError(event: EventOf<'api-error'>): void {
    const at = mark(event, event.text);
    apiFailures.push({ kind: 'model-api', external: true, hidden: false, recovered: false, mark: at });
    if (event.subAgent) return;
    apiRetries.push(at);
    endWith(event, 'api-error');
  }

  function onBlockedStop(event: EventOf<'stop-blocked'>): void {
    if (!stops) {
      stops = [];
      blockedStops.push(stops);
    }
    stops.push(mark(event, event.text));
  }

  function follow(event: Event): void {
    if (event.kind === 'api-error') onApiError(event);
    if (event.subAgent) return;
    switch (event.kind) {
      case 'prompt':
        onPrompt(event);
        break;
      case 'message':
        lastAnswerLine = event.line;
        if (event.text.trim()) said = event;
        endWith(event, event.continues ? 'cut-off' : 'completed');
        break;
      case 'call':
        said = undefined;
        lastAnswerLine = event.line;
        endWith(event, 'cut-off');
        break;
      case 'thinking':
        endWith(event, 'cut-off');
        break;
      case 'result':
        endWith(event, event.declined ? 'interrupted' : 'cut-off');
        break;
      case 'interrupt':
        endWith(event, 'interrupted');
        break;
      case 'stop-blocked':
        onBlockedStop(event);
        break;
      case 'end':
        if (event.reason !== 'api-error' || reason !== 'api-error') endWith(event, event.reason);
    }
  }

  function ending(calls: Call[]): Ending | null {
    if (!last) return null;
    const { line } = last;
    const unanswered =
      reason === 'cut-off'
        ? calls.findLast((call) => call.resultLine === null && call.line >= lastAnswerLine)
        : undefined;
    if (unanswered)
      return {
        reason,
        mark: { source, line: unanswered.line, time: unanswered.time, text: `no result: ${unanswered.text}` },
      };
    const text = ENDED_BY[last.kind] ?? ('text' in last ? last.text : calls.find((call) => call.line === line)?.text);
    return { reason, mark: mark(last, text ?? '') };
  }

  return {
    follow,
    finish(calls) {
      for (const failure of apiFailures) failure.recovered = failure.mark.line < lastAnswerLine;
      const closing = said && !said.continues ? said : undefined;
      const text = closing?.text ?? '';
      const closingText =
        text.length > CLOSING_LENGTH ? `${clip(text, CLOSING_LENGTH / 2)}\n${tailOf(text, CLOSING_LENGTH / 2)}` : text;
      const finalMessage = closing ? mark(closing, text) : null;
      return {
        prompt,
        finalMessage,
        closingText,
        ending: ending(calls),
        apiRetries,
        apiFailures,
        blockedStops,
        lastPromptLine,
      };
    },
  };
}
