import { asArray, asId, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { type Emit, emitAt } from '../emit.ts';
import type { RecordedStatus } from '../event.ts';
import type { Format, Sink } from '../format.ts';
import { conversationId } from './conversation.ts';
import { tokensOf } from './usage.ts';

const STATUSES = new Map<unknown, RecordedStatus>([
  ['productive', 'succeeded'],
  ['noop', 'idle'],
  ['failed', 'failed'],
]);
const SESSION_FILE = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.jsonl$/;

const isSessionRecord = (record: JsonObject): boolean =>
  'session_id' in record && 'outcome' in record && ('harness' in record || 'recommended_category' in record);

function readSelection(record: JsonObject, emit: Emit): void {
  const category = asString(record.category);
  const recommended = asString(record.recommended_category);
  const intent = asObject(record.cascade_intent);
  const scope = asString(record.scope ?? record.recommended_scope ?? intent.scope);
  if (!category && !recommended && !scope) return;
  // A guard's constraint explains a pivot. The selector's `reasons` only argue for its own recommendation.
  const pivotReason = asString(record.pivot_reason ?? asArray(intent.constraints)[0]);
  const text = Object.entries({ recommended, category, scope })
    .flatMap(([name, value]) => (value ? `${name}: ${value}` : []))
    .join(', ');
  emit({ kind: 'selection', category, recommended, pivotReason, choices: scope ? { scope } : undefined, text });
}

function readOutcome(record: JsonObject, emit: Emit): void {
  const status = STATUSES.get(record.outcome);
  const code = asString(record.failure_reason);
  const exitCode = asNumber(record.exit_code);
  const tokens = tokensOf(record);
  if (tokens) emit({ kind: 'totals', tokens, model: asString(record.model) });
  if (status === 'failed' && (code || record.error || exitCode)) {
    emit({ kind: 'runner-error', code, exitCode, text: asString(record.error) ?? code ?? `exit code ${exitCode}` });
  }
  const text = `outcome: ${asString(record.outcome)}`;
  const toolCalls = asNumber(asObject(record.span_aggregates).total_spans);
  if (status) emit({ kind: 'recorded', status, toolCalls, tokens: asNumber(record.token_count), text });
}

function readRecord(record: JsonObject, line: number, sink: Sink): void {
  const cycleId = asId(record.session_id);
  if (!cycleId) {
    sink.problem(line, 'this session record has no session_id');
    return;
  }
  const path = asString(record.trajectory_path) ?? '';
  const start = asTime(record.start_time);
  const seconds = asNumber(record.duration_seconds);
  // `timestamp` is when the row was made, which after an import says nothing of when the session ran.
  const ranUntil = start !== null && seconds !== undefined ? start + seconds * 1000 : null;
  const end = asTime(record.end_time) ?? ranUntil ?? start ?? asTime(record.timestamp);

  sink.select(cycleId);
  const atStart = emitAt(sink, line, start ?? end);
  atStart({ kind: 'identity', cycleId, sessionId: conversationId(path) ?? SESSION_FILE.exec(path)?.[1] });
  if (start !== null) atStart({ kind: 'claimed', text: `session ${cycleId} started` });
  readSelection(record, atStart);
  readOutcome(record, emitAt(sink, line, end));
}

/** gptme-sessions' `session-records.jsonl`: one row a session, of any harness. */
export const gptmeSessions: Format = {
  name: 'gptme-sessions',
  claimsRecord: isSessionRecord,
  createReader: (sink) => ({ record: (record, line) => readRecord(record, line, sink) }),
};
