import type { Identity } from '../formats/event.ts';
import { callBoundaries } from './boundaries.ts';
import type { CallLog } from './calls/log.ts';
import type { Conversation } from './conversation.ts';
import type { Failure, Mark, RunnerFact, Session } from './cycle.ts';
import { readLaunch } from './launch.ts';
import { packLedger } from './ledger.ts';
import type { createNestedAgents } from './sub-agents.ts';
import type { createMeter } from './usage.ts';
import { saysNoWork } from './wording.ts';
import { markOf, summariseWork } from './work.ts';

/** What the builder takes from a cycle's events as they pass. */
export interface Gathered extends Pick<Session, 'source' | 'lastStatus' | 'firstRequest' | 'subAgentId'> {
  identity: Identity;
  log: CallLog;
  conversation: Conversation;
  meter: ReturnType<typeof createMeter>;
  nested: ReturnType<typeof createNestedAgents>;
  runner: RunnerFact[];
  startedAt: number;
  endedAt: number;
  statedDuration: number;
  payload: Mark | undefined;
  /** The first event that only a session can have. */
  sessionAt: Mark | null;
  working: Mark | null;
}

const missingTools = (runner: RunnerFact[]): Failure[] =>
  runner
    .filter((fact) => fact.kind === 'runner-error' && fact.toolsMissing)
    .map((fact) => ({ kind: 'missing-tool', external: true, hidden: false, recovered: false, mark: markOf(fact) }));

/** Sums up a cycle once all its events are in. */
export function assemble(gathered: Gathered, format: string): Session {
  const { source, identity, log, conversation, meter, nested, runner } = gathered;
  const { startedAt, endedAt, statedDuration, payload, sessionAt, working, lastStatus, firstRequest } = gathered;
  const { calls, strays } = log.finish();
  const spoken = conversation.finish(calls);
  const failures = [
    ...calls.flatMap((call) => call.failure ?? []),
    ...strays,
    ...spoken.apiFailures,
    ...missingTools(runner),
  ];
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
    mayOmitCalls: identity.mayOmitCalls,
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
    missingBranch: work.missingBranch,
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
    subAgentId: gathered.subAgentId,
    startedAt: timed ? startedAt : null,
    endedAt: timed ? (startedAt === endedAt && sessionAt ? startedAt + statedDuration : endedAt) : null,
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
