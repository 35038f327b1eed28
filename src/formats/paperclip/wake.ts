import { asId, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { emitAt } from '../emit.ts';
import type { Sink } from '../format.ts';
import { jsonColumn, STATUSES } from './row.ts';
import { emitSkip } from './skip.ts';

/** A row of `agent_wakeup_requests`. One that led to a run is part of that run's cycle. */
export function readWake(row: JsonObject, line: number, sink: Sink): void {
  const merged = row.status === 'coalesced';
  const cycleId = (merged ? undefined : asId(row.runId)) ?? asId(row.id);
  const reason = asString(row.reason ?? row.source);
  const requested = asTime(row.requestedAt);
  const claimed = asTime(row.claimedAt);
  const atFirst = emitAt(sink, line, requested);
  const task = asId(asObject(jsonColumn(row.payload)).issueId);

  sink.select(cycleId ?? `line ${line}`);
  atFirst({ kind: 'identity', cycleId, instance: asId(row.agentId), task, headless: true });
  if (merged || row.status === 'skipped') {
    emitSkip(merged ? 'coalesced' : asString(row.reason), atFirst);
    return;
  }

  const waker = row.requestedByActorType === 'agent' ? asId(row.requestedByActorId) : undefined;
  if (waker) atFirst({ kind: 'trigger', byInstance: waker, text: `woken by agent ${waker}` });
  atFirst({ kind: 'queued', reason, text: `wake request ${asString(row.status)}: ${reason ?? 'no reason given'}` });
  if (claimed !== null || row.status === 'claimed')
    emitAt(sink, line, claimed)({ kind: 'claimed', text: 'wake claimed' });

  const atLast = emitAt(sink, line, asTime(row.finishedAt) ?? claimed ?? requested);
  const error = asString(row.error);
  const status = STATUSES.get(row.status);
  if (error) atLast({ kind: 'runner-error', text: error });
  if (status) atLast({ kind: 'recorded', status, text: `wake request ${asString(row.status)}` });
}
