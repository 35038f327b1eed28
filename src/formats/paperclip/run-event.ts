import { asId, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { emitAt } from '../emit.ts';
import type { Sink } from '../format.ts';
import { jsonColumn, STATUSES } from './row.ts';

/** A row of `heartbeat_run_events`. */
export function readRunEvent(row: JsonObject, line: number, sink: Sink): void {
  const cycleId = asId(row.runId);
  const emit = emitAt(sink, line, asTime(row.createdAt));
  const text = asString(row.message) ?? asString(row.eventType) ?? '';
  const payload = asObject(jsonColumn(row.payload));
  const exitCode = asNumber(payload.exitCode);
  const status = text.startsWith('run ') ? STATUSES.get(payload.status ?? text.slice('run '.length)) : undefined;

  sink.select(cycleId ?? `line ${line}`);
  emit({ kind: 'identity', cycleId, instance: asId(row.agentId), headless: true });
  if (exitCode) emit({ kind: 'runner-error', exitCode, text: `${text} with exit code ${exitCode}` });
  if (status) emit({ kind: 'recorded', status, text });
  else if (text === 'run started') emit({ kind: 'claimed', text });
  else if (text.startsWith('Bounded retry exhausted')) {
    emit({ kind: 'attempt', attempt: (asNumber(payload.scheduledRetryAttempt) ?? 0) + 1, exhausted: true, text });
  } else if (row.eventType === 'error' || row.level === 'error') {
    emit({ kind: 'runner-error', code: asString(payload.errorCode), text });
  } else emit({ kind: 'heartbeat', text });
}
