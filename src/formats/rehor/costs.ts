import { asNumber, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { emitAt } from '../emit.ts';
import type { Format, Sink } from '../format.ts';

const isCostRow = (record: JsonObject): boolean => 'no_work' in record && 'cost_usd' in record && 'num_turns' in record;

function readCostRow(sink: Sink, row: JsonObject, line: number): void {
  const sessionId = asString(row.session_id) || undefined;
  const finish = asTime(row.timestamp);
  const durationMs = asNumber(row.duration_ms);
  const atStart = emitAt(sink, line, finish === null ? null : finish - (durationMs ?? 0));
  const atFinish = emitAt(sink, line, finish);
  const costUsd = asNumber(row.cost_usd);
  const tokens = {
    input: asNumber(row.input_tokens) ?? 0,
    output: asNumber(row.output_tokens) ?? 0,
    cacheRead: asNumber(row.cache_read_tokens) ?? 0,
    cacheWrite: asNumber(row.cache_write_tokens) ?? 0,
  };
  const failed = row.is_error === true;
  const idle = row.no_work === true;
  const text = `is_error=${failed} no_work=${idle} num_turns=${asNumber(row.num_turns) ?? null} cost_usd=${costUsd?.toFixed(4) ?? null}`;
  const summary = asString(row.summary);

  sink.select(sessionId ?? `line ${line} ${finish}`);
  atStart({
    kind: 'identity',
    sessionId,
    instance: asString(row.instance_id),
    task: asString(row.external_key) ?? asString(row.jira_key),
    repository: asString(row.repo),
  });
  atStart({ kind: 'decision', decision: 'start', text });
  if (summary) atFinish({ kind: 'message', text: summary });
  atFinish({ kind: 'totals', model: asString(row.model) || undefined, tokens, costUsd, durationMs });
  const status = failed ? 'failed' : idle ? 'idle' : 'succeeded';
  atFinish({ kind: 'recorded', status, tokens: tokens.input + tokens.output, hasSession: true, text });
}

/** `costs.jsonl` and the dashboard's `/api/costs`: one row for each session that finished. */
export const rehorCosts: Format = {
  name: 'rehor-costs',
  claimsRecord: isCostRow,
  createReader: (sink) => ({
    record: (row, line) =>
      isCostRow(row) ? readCostRow(sink, row, line) : sink.problem(line, 'this record is not a cost row'),
  }),
};
