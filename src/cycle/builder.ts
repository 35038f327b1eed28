import type { Event, EventOf, Identity } from '../formats/event.ts';
import { instanceIn } from '../preflight/prompt.ts';
import { asString } from '../util/json.ts';
import { clip } from '../util/text.ts';
import { number } from '../util/words.ts';
import { callBoundaries } from './boundaries.ts';
import { createCallLog } from './calls/log.ts';
import type { Workflow } from './calls/workflow.ts';
import { createConversation } from './conversation.ts';
import type { Call, Mark, RunnerFact, Session } from './cycle.ts';
import { payloadOf, readLaunch } from './launch.ts';
import { packLedger } from './ledger.ts';
import type { CostOf } from './prices.ts';
import { createNestedAgents } from './sub-agents.ts';
import { createMeter } from './usage.ts';
import { saysNoWork } from './wording.ts';
import { summariseWork } from './work.ts';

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
] as const satisfies (keyof Identity)[];
const WORKING = /^(?:working|busy|active|running|in.progress)$/i;

/** Turns one cycle's events into a Session, keeping none of their long texts. */
export function createBuilder(source: string, { workflow, costOf }: Tools): Builder {
  const identity: Identity = {};
  const log = createCallLog(source, workflow);
  const conversation = createConversation(source);
  const meter = createMeter(costOf);
  const nested = createNestedAgents(costOf);
  const runner: RunnerFact[] = [];
  let startedAt = Infinity;
  let endedAt = -Infinity;
  let statedDuration: number | undefined;
  let payload: Mark | undefined;
  let sessionAt: Mark | null = null;
  let working: Mark | null = null;
  let lastStatus: Session['lastStatus'] = null;
  let firstRequest: Session['firstRequest'] = null;
  let request = -1;
  let subAgentId: string | undefined;
  let hasMainThread = false;

  const at = ({ line, time }: Event, text: string): Mark => ({ source, line, time, text });

  function identify(event: EventOf<'identity'>): void {
    for (const name of IDENTITY_FIELDS) (identity[name] as unknown) ??= event[name];
  }

  function noteStatus(mark: Mark, state: string): void {
    lastStatus = { state, ...mark };
    if (WORKING.test(state)) working ??= mark;
  }

  function onUsage(event: EventOf<'usage'>): void {
    request = meter.count(event);
    const tokens = event.tokens.input + event.tokens.cacheRead + event.tokens.cacheWrite;
    if (firstRequest || tokens === 0 || event.subAgent) return;
    firstRequest = { tokens, ...at(event, `The first request: ${number(tokens)} tokens`) };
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
    if (payload || meter.requests.length > 0) return;
    const text = payloadOf(event);
    if (text !== undefined) payload = at(event, text);
    identity.instance ??= instanceIn(event.text);
  }

  /** In a sub-agent's own file, the sub-agent is the main thread. */
  function onThread(event: Event): Event {
    if (!event.subAgent) hasMainThread = true;
    else if (!hasMainThread) {
      subAgentId ??= event.subAgent.id;
      event.subAgent = undefined;
    }
    sessionAt ??= at(event, 'start');
    conversation.follow(event);
    return event;
  }

  function add(event: Event): Call | null | undefined {
    if (event.subAgent?.copy) return void nested.add(event.subAgent.id, event);
    if (event.time !== null) {
      if (event.time < startedAt) startedAt = event.time;
      if (event.time > endedAt) endedAt = event.time;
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
        return log.close(event);
      case 'prompt':
        onThread(event);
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
        if (!firstRequest) identity.resumed = true;
        return;
      case 'totals':
        statedDuration = event.durationMs ?? statedDuration;
        return void meter.state(event);
      default: {
        const fact = { source, ...event, text: clip(event.text) };
        runner.push(fact);
        if (event.kind === 'status') noteStatus(at(event, fact.text), event.state);
        return;
      }
    }
  }

  function finish(format: string): Session {
    const calls = log.finish();
    const spoken = conversation.finish(calls);
    const failures = [...calls.flatMap((call) => call.failure ?? []), ...spoken.apiFailures];
    failures.sort((a, b) => a.mark.line - b.mark.line);
    const { decision, scripts, preflight, decidedAt } = readLaunch(payload, runner, sessionAt);
    const work = summariseWork(calls, failures, scripts);
    const { subAgents, requests } = nested.finish(source);
    const timed = startedAt <= endedAt;
    // Spelt out, because spreads would give each cycle a hidden class of its own: slow, and kilobytes a cycle.
    return {
      sessionId: identity.sessionId,
      instance: identity.instance,
      version: identity.version,
      headless: identity.headless,
      resumed: identity.resumed,
      prompt: spoken.prompt,
      finalMessage: spoken.finalMessage,
      closingText: spoken.closingText,
      ending: spoken.ending,
      apiRetries: spoken.apiRetries,
      blockedStops: spoken.blockedStops,
      lastPromptLine: spoken.lastPromptLine,
      done: work.done,
      firstWork: work.firstWork,
      hasUnseenWork: work.hasUnseenWork,
      pushes: work.pushes,
      pullRequests: work.pullRequests,
      failures: work.failures,
      otherTasks: work.otherTasks,
      id: source,
      source,
      sources: [source],
      part: 0,
      format,
      cycleId: identity.cycleId ?? /(?:^|[/\\!])cycle-(\d+)(?:[-. (][^/\\]*)?$/.exec(source)?.[1],
      task: identity.task ?? work.task,
      repository: identity.repository ?? work.repository,
      branch: work.branch ?? identity.branch,
      hasTranscript: sessionAt !== null,
      subAgentId: hasMainThread ? undefined : subAgentId,
      startedAt: timed ? startedAt : null,
      endedAt: timed ? (startedAt === endedAt && sessionAt ? startedAt + (statedDuration ?? 0) : endedAt) : null,
      now: timed ? endedAt : null,
      decision,
      scripts,
      boundaries: { preflight, decision: decidedAt, working, ...callBoundaries(calls, failures) },
      toolCalls: calls.length,
      usage: meter.usage(),
      ledger: packLedger([...meter.requests, ...requests]),
      subAgents,
      firstRequest: identity.resumed ? null : firstRequest,
      lastStatus,
      saidNoWork: work.firstWork === null && saysNoWork(`${spoken.closingText}\n${lastStatus?.text ?? ''}`),
      payloadAt: payload ? { ...payload, text: '' } : null,
      runner,
      observed: [],
      calls,
      requests: meter.requests.map(({ costUsd }) => costUsd),
    };
  }

  return { add, finish };
}
