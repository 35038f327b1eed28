import { asArray, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import type { Format, Reader, Sink } from '../format.ts';
import { SESSION_FIELDS } from './fields.ts';
import { type Envelope, readAssistant, readUser } from './messages.ts';
import { followReplays } from './replays.ts';

/** Known, and of no use to a diagnosis. Several hold copies of messages and calls, which must not count twice. */
const PASSED_OVER = new Set([
  'agent-name',
  'ai-title',
  'api-request',
  'api-request-blob',
  'api-request-route',
  'api-request-shape',
  'atis-latch',
  'call-started',
  'custom-title',
  'file-history-snapshot',
  'last-prompt',
  'mode',
  'permission-mode',
  'pr-link',
  'summary',
  'tools-used',
  'worktree-state',
]);

const DELEGATING = new Set<unknown>(['Task', 'Agent']);

function claimsRecord(record: JsonObject): boolean {
  const { type } = record;
  if (type === 'summary') return 'leafUuid' in record;
  if (type === 'file-history-snapshot') return true;
  if (type === 'user' || type === 'assistant') {
    return 'message' in record && ('sessionId' in record || 'parentUuid' in record || !('session_id' in record));
  }
  return (
    'sessionId' in record &&
    (type === 'queue-operation' || 'parentUuid' in record || PASSED_OVER.has(asString(type) ?? ''))
  );
}

function describeRetry(record: JsonObject): string {
  const error = asObject(record.error);
  const body = asObject(error.error);
  const reason = asString(asObject(body.error).message ?? body.message ?? asObject(error.cause).code ?? error.message);
  const what = [asNumber(error.status), reason].filter(Boolean).join(' ') || 'no connection';
  return `API error: ${what} (attempt ${asNumber(record.retryAttempt) ?? 1})`;
}

function createReader(sink: Sink): Reader {
  let identified = false;
  let prompted = false;
  let hasSubAgents = false;
  const isReplay = followReplays();

  function identify(record: JsonObject, line: number, time: number | null): void {
    identified = record.version !== undefined;
    sink.emit({
      kind: 'identity',
      line,
      time,
      sessionId: asString(record.sessionId),
      version: asString(record.version),
      branch: record.gitBranch === 'HEAD' ? undefined : asString(record.gitBranch) || undefined,
      headless: asString(record.entrypoint)?.startsWith('sdk'),
    });
  }

  function readMessage(record: JsonObject, line: number): void {
    const time = asTime(record.timestamp);
    if (isReplay(record, time)) return;
    if (!identified) identify(record, line, time);
    const fromAgent = record.type === 'assistant';
    const envelope: Envelope = {
      line,
      time,
      subAgent: record.isSidechain === true ? { id: asString(record.agentId) ?? 'inline', copy: false } : undefined,
      cwd: asString(record.cwd),
      synthetic: fromAgent ? record.isApiErrorMessage === true : Boolean(record.isMeta || record.isCompactSummary),
    };
    const message = asObject(record.message);
    if (fromAgent) {
      hasSubAgents ||= asArray(message.content).some((block) => DELEGATING.has(asObject(block).name));
      readAssistant(sink, message, envelope);
      return;
    }
    if (record.isCompactSummary) sink.emit({ kind: 'compaction', line, time });
    prompted = true;
    readUser(sink, message, envelope);
  }

  function readProgress(data: JsonObject, line: number): void {
    const nested = asObject(data.message);
    if (data.type !== 'agent_progress' || nested.type !== 'assistant') return;
    const subAgent = { id: asString(data.agentId) ?? 'nested', copy: true };
    readAssistant(sink, asObject(nested.message), { line, time: null, subAgent, synthetic: false });
  }

  function readNotice(record: JsonObject, line: number): void {
    const time = asTime(record.timestamp);
    if (isReplay(record, time)) return;
    const attachment = asObject(record.attachment);
    if (attachment.type === 'max_turns_reached') {
      const text = `The limit of ${asNumber(attachment.maxTurns) ?? 'its'} turns was reached`;
      sink.emit({ kind: 'end', line, time, reason: 'turn-limit', text });
    } else if (attachment.type === 'budget_usd' && (asNumber(attachment.remaining) ?? 1) <= 0) {
      const text = `The budget of $${asNumber(attachment.total)} was used up`;
      sink.emit({ kind: 'end', line, time, reason: 'budget-limit', text });
    } else if (record.subtype === 'api_error') {
      sink.emit({ kind: 'api-error', line, time, text: describeRetry(record), retrying: true });
    }
  }

  function readQueue(record: JsonObject, line: number): void {
    if (prompted) return;
    const time = asTime(record.timestamp);
    identify(record, line, time);
    const text = record.operation === 'enqueue' ? asString(record.content) : undefined;
    if (text) sink.emit({ kind: 'prompt', line, time, text, byHarness: true });
  }

  return {
    record(record, line) {
      switch (record.type) {
        case 'assistant':
        case 'user':
          return readMessage(record, line);
        case 'progress':
          return readProgress(asObject(record.data), line);
        case 'attachment':
        case 'system':
          return readNotice(record, line);
        case 'queue-operation':
          return readQueue(record, line);
        case 'cost-state':
          // Its total includes sub-agents, which a cycle shows apart.
          if (hasSubAgents || record.hasUnknownModelCost) return;
          return sink.emit({ kind: 'totals', line, time: null, costUsd: asNumber(record.totalCostUSD) });
        default: {
          const type = asString(record.type) ?? '(no type)';
          if (!PASSED_OVER.has(type)) sink.unknown(type);
        }
      }
    },
  };
}

export const claudeCode: Format = { name: 'claude-code', claimsRecord, fields: SESSION_FIELDS, createReader };
