import { asId, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { type Emit, emitAt } from '../emit.ts';
import type { Tokens } from '../event.ts';
import type { Sink } from '../format.ts';
import { jsonColumn, STATUSES } from './row.ts';

/** The cause of a crash is at the end of standard error, and only that much is kept. */
export const STDERR_LINES = 20;

function tokensOf(usage: JsonObject): Tokens | undefined {
  const input = asNumber(usage.inputTokens);
  if (input === undefined) return undefined;
  const cacheRead = asNumber(usage.cachedInputTokens) ?? 0;
  // Each adapter passes its provider's count on, and OpenAI's includes the cached tokens.
  const fresh = usage.provider === 'openai' && input >= cacheRead ? input - cacheRead : input;
  return { input: fresh, output: asNumber(usage.outputTokens) ?? 0, cacheRead, cacheWrite: 0 };
}

function readErrors(row: JsonObject, emit: Emit): void {
  const signal = asString(row.signal);
  const code = asString(row.errorCode);
  const exitCode = asNumber(row.exitCode);
  const error = asString(row.error) ?? (signal && `Killed by ${signal}`) ?? (exitCode ? `exit code ${exitCode}` : '');
  if (code || error) emit({ kind: 'runner-error', code, exitCode, text: [code, error].filter(Boolean).join(': ') });
  const stderr = asString(row.stderrExcerpt)?.trim().split('\n') ?? [];
  for (const text of stderr.slice(-STDERR_LINES)) if (text) emit({ kind: 'runner-error', stderr: true, text });
}

/** The adapter stores the agent's own last record, which need not agree with the row's status. */
function readResult(row: JsonObject, emit: Emit): void {
  const result = asObject(jsonColumn(row.resultJson));
  const said = asString(result.result) ?? '';
  if (row.errorCode === 'max_turns_exhausted' || result.stopReason === 'max_turns_exhausted') {
    emit({ kind: 'end', reason: 'turn-limit', text: 'max_turns_exhausted' });
  } else if (result.subtype === 'success' && typeof result.is_error === 'boolean') {
    const text = `resultJson: subtype success, is_error ${result.is_error}. ${said}`.trim();
    emit({ kind: 'end', reason: result.is_error ? 'api-error' : 'completed', text });
  }
}

function readAttempt(row: JsonObject, emit: Emit): void {
  const exhausted = asString(row.retryExhaustedReason);
  const retries = Math.max(asNumber(row.scheduledRetryAttempt) ?? 0, row.retryOfRunId ? 1 : 0);
  if (!exhausted && retries === 0) return;
  const text = exhausted ?? `retry of run ${asId(row.retryOfRunId) ?? '(unknown)'}`;
  emit({ kind: 'attempt', attempt: retries + 1, exhausted: Boolean(exhausted), text });
}

/** A row of `heartbeat_runs`. Its session id is left out: many runs share one, and each is its own cycle. */
export function readRun(row: JsonObject, line: number, sink: Sink): void {
  const cycleId = asId(row.id) ?? `line ${line}`;
  const context = asObject(jsonColumn(row.contextSnapshot));
  const usage = asObject(jsonColumn(row.usageJson));
  const created = asTime(row.createdAt);
  const started = asTime(row.startedAt);
  const lastOutput = asTime(row.lastOutputAt);
  const atFirst = emitAt(sink, line, created ?? started);
  const atLast = emitAt(sink, line, asTime(row.finishedAt) ?? lastOutput ?? started ?? created);
  const reason = asString(context.wakeReason ?? row.invocationSource);
  const status = STATUSES.get(row.status);

  sink.select(cycleId);
  atFirst({
    kind: 'identity',
    cycleId: asId(row.id),
    instance: asId(row.agentId),
    task: asId(context.issueId ?? context.taskId),
    headless: true,
    resumed: row.sessionIdBefore ? true : undefined,
  });
  if (row.status !== 'scheduled_retry') {
    const blockedBy = started === null && status === 'cancelled' ? asString(row.errorCode ?? row.error) : undefined;
    atFirst({ kind: 'queued', reason, blockedBy, text: `run queued: ${reason ?? 'no reason given'}` });
  }
  const waker = context.triggeredBy === 'agent' ? asId(context.actorId) : undefined;
  if (waker) atFirst({ kind: 'trigger', byInstance: waker, text: `woken by agent ${waker}` });
  if (started !== null) emitAt(sink, line, started)({ kind: 'claimed', text: 'run started' });
  if (lastOutput !== null) emitAt(sink, line, lastOutput)({ kind: 'heartbeat', text: 'last output' });

  const tokens = tokensOf(usage);
  const costUsd = usage.costStatus === 'unpriced' ? undefined : asNumber(usage.costUsd);
  if (tokens || costUsd !== undefined) atLast({ kind: 'totals', tokens, costUsd, model: asString(usage.model) });
  readErrors(row, atLast);
  readResult(row, atLast);
  readAttempt(row, atLast);
  const used = tokens && tokens.input + tokens.output + tokens.cacheRead;
  if (status) atLast({ kind: 'recorded', status, tokens: used, text: `status: ${asString(row.status)}` });
}
