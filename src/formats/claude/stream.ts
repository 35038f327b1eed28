import { addTokens, noTokens } from '../../cycle/usage.ts';
import { asArray, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import type { EndReason } from '../event.ts';
import type { Format, Reader, Sink } from '../format.ts';
import { readAssistant, readUser } from './messages.ts';
import { followReplays } from './replays.ts';
import { readTokens } from './usage.ts';

const PASSED_OVER = new Set(['auth_status', 'rate_limit_event', 'stream_event', 'tool_progress', 'tool_use_summary']);
const TYPES = new Set(['assistant', 'result', 'system', 'user', ...PASSED_OVER]);

function claimsRecord(record: JsonObject): boolean {
  if (record.type === 'result' && 'subtype' in record && 'num_turns' in record) return true;
  return 'session_id' in record && !('sessionId' in record) && TYPES.has(asString(record.type) ?? '');
}

/** The subtype and the flag are both needed: a turn limit has no flag, and an API error is a `success`. */
function endReason({ subtype, is_error }: JsonObject): EndReason {
  if (subtype === 'error_max_turns') return 'turn-limit';
  if (subtype === 'error_max_budget_usd') return 'budget-limit';
  if (subtype !== 'success') return 'error';
  return is_error ? 'api-error' : 'completed';
}

const cacheReadsSoFar = (result: JsonObject): number =>
  Object.values(asObject(result.modelUsage)).reduce<number>(
    (sum, usage) => sum + (asNumber(asObject(usage).cacheReadInputTokens) ?? 0),
    0,
  );

function createReader(sink: Sink): Reader {
  let tokens = noTokens();
  let costUsd: number | undefined;
  let durationMs = 0;
  let previous: JsonObject | undefined;
  let spoke = false;
  const isReplay = followReplays();

  /** A result's `usage` is one turn's, but its cost runs on for as long as the process does. */
  function costBefore(result: JsonObject, cacheRead: number): number {
    if (!previous || previous.session_id !== result.session_id) return 0;
    const sameProcess = cacheReadsSoFar(result) >= cacheReadsSoFar(previous) + cacheRead;
    return sameProcess ? (asNumber(previous.total_cost_usd) ?? 0) : 0;
  }

  function readResult(result: JsonObject, line: number): void {
    if (previous && JSON.stringify(previous) === JSON.stringify(result)) return;
    const turn = readTokens(asObject(result.usage));
    const stated = asNumber(result.total_cost_usd ?? result.cost_usd);
    if (stated !== undefined) costUsd = (costUsd ?? 0) + stated - costBefore(result, turn.cacheRead);
    tokens = addTokens(tokens, turn);
    durationMs += asNumber(result.duration_ms) ?? 0;
    previous = result;

    const reason = endReason(result);
    const text =
      asString(result.result) ||
      asArray(result.errors).map(asString).join('\n') ||
      (asString(result.subtype) ?? reason);
    // `--output-format json` prints the result alone, so it is all that tells how the run ended.
    if (!spoke && reason === 'completed') sink.emit({ kind: 'message', line, time: null, text });
    if (!spoke && reason === 'api-error') sink.emit({ kind: 'api-error', line, time: null, text, retrying: false });
    sink.emit({ kind: 'totals', line, time: null, tokens: result.usage ? tokens : undefined, costUsd, durationMs });
    sink.emit({ kind: 'end', line, time: null, reason, text });
  }

  return {
    record(record, line) {
      const time = asTime(record.timestamp);
      if (record.message && isReplay(record, time)) return;
      const parent = asString(record.parent_tool_use_id);
      const subAgent = parent ? { id: parent, copy: false } : undefined;
      const message = asObject(record.message);
      if (!spoke) {
        const [sessionId, version] = [asString(record.session_id), asString(record.claude_code_version)];
        sink.emit({ kind: 'identity', line, time, sessionId, version, headless: true });
      }
      if (record.type === 'assistant') {
        spoke = true;
        readAssistant(sink, message, { line, time, subAgent, synthetic: Boolean(record.error) });
      } else if (record.type === 'user') {
        readUser(sink, message, { line, time, subAgent, synthetic: record.isSynthetic === true });
      } else if (record.type === 'result') {
        readResult(record, line);
      } else if (record.subtype === 'compact_boundary') {
        sink.emit({ kind: 'compaction', line, time });
      } else if (record.subtype === 'api_retry') {
        const text = `API error: ${asNumber(record.error_status) ?? asString(record.error) ?? 'no connection'} (attempt ${asNumber(record.attempt) ?? 1})`;
        sink.emit({ kind: 'api-error', line, time, text, retrying: true });
      } else if (!TYPES.has(asString(record.type) ?? '')) {
        sink.unknown(asString(record.type) ?? '(no type)');
      }
    },
  };
}

export const claudeStream: Format = { name: 'claude-stream-json', claimsRecord, createReader };
