import { asId, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { emitAt } from '../emit.ts';
import type { RecordedStatus } from '../event.ts';
import type { Format, Sink } from '../format.ts';

const SESSION_STATUS = new Map<unknown, RecordedStatus>([
  ['task_work', 'succeeded'],
  ['triage_only', 'succeeded'],
  ['idle', 'idle'],
  ['error', 'failed'],
]);

const isRow = (record: JsonObject): boolean =>
  typeof record.cycle_type === 'string' && 'id' in record && 'started_at' in record;

/**
 * The runner posts an orphan with one time for start and finish, and the preflight text as both prompt and summary.
 * The server gives a transcript to the newest row without one, so a later session can take an orphan's row:
 * the prompt, counts and finish are then the session's, and the type, summary and start still the orphan's.
 */
function ownerOf(row: JsonObject): 'orphan' | 'session' | 'session-in-orphan' {
  const progress = asObject(row.progress);
  const namesWork = 'jira_key' in progress || 'external_key' in progress || 'repo' in progress;
  if (namesWork) return 'session';
  const summary = asString(progress.summary);
  if (summary && asString(row.input_prompt)?.startsWith(summary)) return 'orphan';
  if (row.cycle_type !== 'idle' && row.cycle_type !== 'error') return 'session';
  if (row.has_transcript !== true) return row.started_at === row.finished_at ? 'orphan' : 'session';
  return progress.work_type === row.cycle_type ? 'session-in-orphan' : 'session';
}

function readRow(sink: Sink, row: JsonObject, id: string, line: number): void {
  const owner = ownerOf(row);
  const progress = asObject(row.progress);
  const summary = asString(progress.summary);
  const finish = asTime(row.finished_at);
  const atStart = emitAt(sink, line, owner === 'session-in-orphan' ? null : asTime(row.started_at));
  const atFinish = emitAt(sink, line, finish);
  const turns = asNumber(row.tool_calls);
  const tokens = asNumber(row.tokens_used);
  const hasSession = row.has_transcript === true;
  const label = `id=${id} cycle_type=${row.cycle_type}`;
  const counts = `${label} tool_calls=${turns ?? null} tokens_used=${tokens ?? null} has_transcript=${hasSession}`;

  (owner === 'session-in-orphan' ? atFinish : atStart)({
    kind: 'identity',
    cycleId: id,
    instance: asString(row.instance_id),
    task: asString(progress.external_key) ?? asString(progress.jira_key),
    repository: asString(progress.repo),
  });
  const decision = owner !== 'orphan' ? 'start' : row.cycle_type === 'error' ? 'error' : 'skip';
  atStart({ kind: 'decision', decision, text: label });
  const payload = asString(row.input_prompt) ?? (owner === 'orphan' ? summary : undefined);
  if (payload) atStart({ kind: 'preflight', text: payload });

  if (owner === 'orphan')
    atFinish({ kind: 'recorded', status: 'skipped', toolCalls: turns, tokens, hasSession, text: counts });
  if (owner !== 'session') return;
  if (summary) atFinish({ kind: 'message', text: summary });
  // A row without a finish is the agent's own progress note. A session's `tool_calls` is really its turns.
  const status = finish === null ? undefined : SESSION_STATUS.get(row.cycle_type);
  if (status) atFinish({ kind: 'recorded', status, tokens, hasSession: true, text: counts });
}

/** Rows of the dashboard's `/api/cycle-runs`. */
export const rehorRows: Format = {
  name: 'rehor-rows',
  claimsRecord: isRow,
  createReader(sink) {
    const seen = new Set<string>();
    return {
      record(row, line) {
        const id = asId(row.id);
        if (!id || !isRow(row)) return sink.problem(line, 'this record is not a cycle run');
        const key = `${asString(row.instance_id)} ${id}`;
        // Pages shift while the bot runs, so saved pages repeat rows.
        if (seen.has(key)) return;
        seen.add(key);
        if (!SESSION_STATUS.has(row.cycle_type)) sink.unknown(`cycle_type ${row.cycle_type}`);
        sink.select();
        readRow(sink, row, id, line);
      },
    };
  },
};
