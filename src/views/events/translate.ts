import { describeCall } from '../../cycle/calls/describe.ts';
import { shortName } from '../../cycle/calls/tool-steps.ts';
import type { Call, Cycle, Failure } from '../../cycle/cycle.ts';
import type { Event, EventOf, RunnerEvent } from '../../formats/event.ts';
import { sizeOfEdit } from './changes.ts';
import type { Moment } from './moment.ts';

type Body = Omit<Moment, 'source' | 'line' | 'time' | 'boundaries' | 'subAgent'>;

export interface Translator {
  /** Undefined for an event that shows nothing, such as a count of tokens. */
  translate(event: Event, call: Call | undefined): Moment | undefined;
  /** Settles which API errors were recovered. */
  finish(): void;
}

/** What a call is aimed at, without the tool's name. */
export const aimOf = (call: EventOf<'call'>): string => describeCall({ ...call, name: '' }).trimStart();

export function gistOf(fact: RunnerEvent): string | undefined {
  switch (fact.kind) {
    case 'script':
      return `${fact.name} ${fact.status}`;
    case 'decision':
      return fact.decision;
    case 'recorded':
      return fact.status;
    case 'status':
      return fact.state;
    default:
      return undefined;
  }
}

/** Turns the events of a cycle's own source into moments. */
export function createTranslator({ source, payloadAt }: Cycle): Translator {
  /** The tools of a sub-agent's nested calls, which the cycle does not pair with their results. */
  const nestedTools = new Map<string, string>();
  const apiFailures: Failure[] = [];
  let lastAnswerLine = 0;
  let queued: EventOf<'prompt'> | undefined;

  function ofPrompt(event: EventOf<'prompt' | 'preflight'>): Body {
    const carriesPayload = payloadAt?.source === source && payloadAt.line === event.line;
    const kind = event.kind === 'prompt' && !event.byHarness ? 'prompt' : 'harness';
    // Claude Code writes the opening prompt twice: as it is queued, and as it is sent.
    const twin = queued?.text === event.text ? queued : undefined;
    queued = event.kind === 'prompt' && event.byHarness && lastAnswerLine === 0 ? event : undefined;
    if (twin) return { kind, text: `(as on line ${twin.line})`, detail: 'repeat' };
    return { kind: carriesPayload || event.kind === 'preflight' ? 'preflight' : kind, text: event.text };
  }

  function ofCall(event: EventOf<'call'>, call: Call | undefined): Body | undefined {
    const tool = shortName(event.name);
    if (!call && nestedTools.has(event.id)) return undefined;
    if (!call) nestedTools.set(event.id, tool);
    const size = event.use.type === 'edit' ? sizeOfEdit(event.input) : undefined;
    return { kind: 'call', text: aimOf(event), tool, call, request: event, cwd: event.cwd, size };
  }

  function ofApiError({ line, time, text }: EventOf<'api-error'>): Body {
    const mark = { source, line, time, text: '' };
    const failure: Failure = { kind: 'model-api', external: true, hidden: false, recovered: false, mark };
    apiFailures.push(failure);
    return { kind: 'api-error', text, failure };
  }

  function bodyOf(event: Event, call: Call | undefined): Body | undefined {
    switch (event.kind) {
      case 'identity':
      case 'usage':
      case 'totals':
        return undefined;
      case 'prompt':
      case 'preflight':
        return ofPrompt(event);
      case 'message':
      case 'thinking':
        return /\S/.test(event.text) ? { kind: event.kind, text: event.text } : undefined;
      case 'call':
        return ofCall(event, call);
      case 'result': {
        const tool = call ? shortName(call.tool) : nestedTools.get(event.callId);
        const detail = event.declined ? 'declined' : undefined;
        return {
          kind: 'result',
          // A long text is decoded only when it is read.
          get text() {
            return event.text;
          },
          tool,
          call,
          detail,
          failure: call?.failure ?? undefined,
        };
      }
      case 'api-error':
        return ofApiError(event);
      case 'stop-blocked':
      case 'interrupt':
        return { kind: event.kind, text: event.text };
      case 'compaction':
        return { kind: 'compaction', text: 'The context was replaced by a summary' };
      case 'end':
        return { kind: 'end', text: event.text, detail: event.reason };
      default:
        return { kind: 'runner', text: event.text, detail: event.kind, gist: gistOf(event) };
    }
  }

  return {
    translate(event, call) {
      const { kind, line, time, subAgent } = event;
      if ((kind === 'message' || kind === 'call') && !subAgent) lastAnswerLine = line;
      const body = bodyOf(event, call);
      return body && Object.assign(body, { source, line, time, boundaries: [], subAgent: subAgent?.id });
    },
    finish() {
      for (const failure of apiFailures) failure.recovered = failure.mark.line < lastAnswerLine;
    },
  };
}
