// The tables of the Paperclip course, which has one row a company tick. The product's own differ.
import { asArray, asId, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { type Emit, emitAt } from '../emit.ts';
import type { Sink } from '../format.ts';
import { camelCased, jsonColumn, STATUSES } from './row.ts';
import { emitSkip } from './skip.ts';

const DEFAULT_MAX_ATTEMPTS = 3;

function emitFailure(failure: JsonObject, emit: Emit): void {
  const instance = asId(failure.agentName ?? failure.agentId);
  const task = asId(failure.issueId);
  const attempt = asNumber(failure.attempt);
  emit({ kind: 'identity', instance, task });
  emit({ kind: 'runner-error', text: [instance, asString(failure.error)].filter(Boolean).join(': ') });
  if (attempt === undefined) return;
  const maxAttempts = asNumber(failure.maxAttempts) ?? DEFAULT_MAX_ATTEMPTS;
  const text = `attempt ${attempt} on ${task ?? 'its issue'} failed`;
  emit({ kind: 'attempt', attempt, maxAttempts, exhausted: attempt >= maxAttempts, text });
}

/** One element of an `error_detail` array that was saved on its own. */
export function readFailure(row: JsonObject, line: number, sink: Sink): void {
  const emit = emitAt(sink, line, null);
  sink.select([line, row.agentId, row.issueId, row.attempt].map(asId).join(' '));
  emitFailure(row, emit);
  emit({ kind: 'recorded', status: 'failed', text: 'listed in error_detail' });
}

export function readTick(row: JsonObject, line: number, sink: Sink): void {
  const cycleId = asId(row.id);
  const started = asTime(row.startedAt);
  const atFirst = emitAt(sink, line, started);
  const atLast = emitAt(sink, line, asTime(row.finishedAt) ?? started);
  const status = STATUSES.get(row.status);
  const costUsd = asNumber(Number.parseFloat(asId(row.totalCostUsd) ?? ''));

  sink.select(cycleId ?? `line ${line}`);
  atFirst({ kind: 'identity', cycleId, headless: true });
  if (status === 'skipped') {
    emitSkip(asString(row.skipReason), atFirst);
    return;
  }
  if (costUsd !== undefined) atLast({ kind: 'totals', costUsd });
  const failures = asArray(jsonColumn(row.errorDetail));
  for (const failure of failures) emitFailure(camelCased(asObject(failure)), atLast);
  // A tick completes even when some of its agents fail, so that is no verdict on them.
  if (status === 'succeeded' && failures.length > 0) return;
  if (status) atLast({ kind: 'recorded', status, text: `status: ${asString(row.status)}` });
}

export function readIssue(row: JsonObject, line: number, sink: Sink): void {
  const task = asId(row.id);
  const attempt = asNumber(row.attemptCount) ?? 0;
  const maxAttempts = asNumber(row.maxAttempts) ?? DEFAULT_MAX_ATTEMPTS;
  const exhausted = attempt >= maxAttempts && (row.status === 'escalated' || row.status === 'open');
  const emit = emitAt(sink, line, asTime(row.updatedAt));
  const text = `status: ${asString(row.status)}, attempt_count: ${attempt}, max_attempts: ${maxAttempts}`;

  sink.select(`issue ${task ?? line}`);
  emit({ kind: 'identity', cycleId: task, task });
  emit({ kind: 'attempt', attempt, maxAttempts, exhausted, text });
}
