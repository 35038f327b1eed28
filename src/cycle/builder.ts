import type { Event, EventOf, Identity } from '../formats/event.ts';
import { instanceIn } from '../preflight/prompt.ts';
import { asString } from '../util/json.ts';
import { clip } from '../util/text.ts';
import { number } from '../util/words.ts';
import { assemble, type Gathered } from './assemble.ts';
import { createCallLog } from './calls/log.ts';
import type { Workflow } from './calls/workflow.ts';
import { createConversation } from './conversation.ts';
import type { Call, Mark, Session } from './cycle.ts';
import { payloadOf } from './launch.ts';
import type { CostOf } from './prices.ts';
import { createNestedAgents } from './sub-agents.ts';
import { createMeter, promptSize } from './usage.ts';

export interface Builder {
  /** Returns the call that a call or a result event belongs to. */
  add(event: Event): Call | null | undefined;
  finish(format: string): Session;
}

export interface Tools {
  workflow: Workflow;
  costOf: CostOf;
}

const IDENTITY_FIELDS = [
  'cycleId',
  'sessionId',
  'instance',
  'task',
  'repository',
  'branch',
  'version',
  'headless',
  'resumed',
  'mayOmitCalls',
] as const satisfies (keyof Identity)[];
const WORKING = /^(?:working|busy|active|running|in.progress)$/i;

/** Turns one cycle's events into a Session, keeping none of their long texts. */
export function createBuilder(source: string, { workflow, costOf }: Tools): Builder {
  const gathered: Gathered = {
    source,
    identity: {},
    log: createCallLog(source, workflow),
    conversation: createConversation(source),
    meter: createMeter(costOf),
    nested: createNestedAgents(costOf),
    runner: [],
    startedAt: Infinity,
    endedAt: -Infinity,
    statedDuration: 0,
    payload: undefined,
    sessionAt: null,
    working: null,
    lastStatus: null,
    firstRequest: null,
    subAgentId: undefined,
  };
  const { identity, log, conversation, meter, nested, runner } = gathered;
  let request = -1;
  let hasMainThread = false;

  const at = ({ line, time }: Event, text: string): Mark => ({ source, line, time, text });

  function identify(event: EventOf<'identity'>): void {
    for (const name of IDENTITY_FIELDS) (identity[name] as unknown) ??= event[name];
  }

  function noteStatus(mark: Mark, state: string): void {
    gathered.lastStatus = { state, ...mark };
    if (WORKING.test(state)) gathered.working ??= mark;
  }

  function onUsage(event: EventOf<'usage'>): void {
    request = meter.count(event);
    const tokens = promptSize(event.tokens);
    if (gathered.firstRequest || tokens === 0 || event.subAgent) return;
    gathered.firstRequest = { tokens, ...at(event, `The first request: ${number(tokens)} tokens`) };
  }

  function onCall(event: EventOf<'call'>): Call | null {
    const call = log.open(event, request);
    const step = call?.steps[0];
    if (step?.act === 'status') {
      const state = step.state ?? 'working';
      noteStatus(at(event, clip(asString(event.input.message) ?? state)), state);
      identity.instance ??= asString(event.input.instance_id);
    }
    return call;
  }

  function onPrompt(event: EventOf<'prompt' | 'preflight'>): void {
    if (event.kind === 'prompt' && !event.byHarness) log.interrupt();
    // Only the opening prompt comes from the runner; a later one may merely quote a payload.
    if (gathered.payload || meter.requests.length > 0) return;
    const text = payloadOf(event);
    if (text !== undefined) gathered.payload = at(event, text);
    identity.instance ??= instanceIn(event.text);
  }

  /** In a sub-agent's own file, the sub-agent is the main thread. */
  function onThread(event: Event): void {
    if (!event.subAgent) {
      hasMainThread = true;
      gathered.subAgentId = undefined;
    } else if (!hasMainThread) {
      gathered.subAgentId ??= event.subAgent.id;
      event.subAgent = undefined;
    }
    gathered.sessionAt ??= at(event, 'start');
    conversation.follow(event);
  }

  function add(event: Event): Call | null | undefined {
    if (event.subAgent?.copy) return void nested.add(event.subAgent.id, event);
    if (event.time !== null) {
      if (event.time < gathered.startedAt) gathered.startedAt = event.time;
      if (event.time > gathered.endedAt) gathered.endedAt = event.time;
    }
    switch (event.kind) {
      case 'usage':
        onThread(event);
        return void onUsage(event);
      case 'call':
        onThread(event);
        return onCall(event);
      case 'result':
        onThread(event);
        meter.answer();
        return log.close(event);
      case 'prompt':
        onThread(event);
        meter.answer();
        return void onPrompt(event);
      case 'preflight':
        return void onPrompt(event);
      case 'message':
      case 'thinking':
      case 'api-error':
      case 'interrupt':
      case 'stop-blocked':
      case 'end':
        if (!hasMainThread) event.subAgent = undefined;
        return void conversation.follow(event);
      case 'identity':
        return void identify(event);
      case 'compaction':
        if (!gathered.firstRequest) identity.resumed = true;
        return;
      case 'totals':
        gathered.statedDuration = event.durationMs ?? gathered.statedDuration;
        return void meter.state(event);
      default: {
        const fact = { source, ...event, text: clip(event.text) };
        runner.push(fact);
        if (event.kind === 'status') noteStatus(at(event, fact.text), event.state);
        return;
      }
    }
  }

  return { add, finish: (format) => assemble(gathered, format) };
}
