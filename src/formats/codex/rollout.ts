import { addTokens, noTokens, tokenCount } from '../../cycle/usage.ts';
import { asId, asObject, asString, isObject, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import type { Emit } from '../emit.ts';
import type { Event } from '../event.ts';
import type { Format, Reader, Sink } from '../format.ts';
import { createCallReader } from './calls.ts';
import { readMessage, readReasoning } from './messages.ts';
import { tokensOf } from './tokens.ts';

const ENVELOPES = new Set(['session_meta', 'turn_context', 'response_item', 'event_msg', 'compacted', 'world_state']);
const SILENT = new Set(['world_state', 'ghost_snapshot', 'compaction', 'compaction_summary', 'token_usage_record']);

const isLegacyHeader = (record: JsonObject): boolean =>
  record.type === undefined && 'instructions' in record && 'id' in record && 'timestamp' in record;

const repositoryOf = (url: unknown): string | undefined =>
  asString(url)
    ?.replace(/(?:\.git)?\/?$/, '')
    .split(/[/:]/)
    .at(-1);

function createReader(sink: Sink): Reader {
  const calls = createCallReader();
  let subAgent: Event['subAgent'];
  let threadId: string | undefined;
  let hasParent = false;
  let turnId: string | undefined;
  let context: JsonObject = {};
  let counted = noTokens();
  let turnError: string | undefined;

  function readHeader(meta: JsonObject, emit: Emit): void {
    const id = asId(meta.id);
    const parent = asId(asObject(asObject(asObject(meta.source).subagent).thread_spawn).parent_thread_id);
    if (threadId === undefined && id && parent) subAgent = { id, copy: false };
    if (id !== threadId) counted = noTokens();
    threadId = id;
    hasParent = Boolean(parent ?? meta.forked_from_id);
    const git = asObject(meta.git);
    emit({
      kind: 'identity',
      sessionId: parent ?? id,
      version: asString(meta.cli_version),
      repository: repositoryOf(git.repository_url),
      branch: asString(git.branch),
      headless: meta.source === 'exec' || meta.originator === 'codex_exec',
      resumed: meta.forked_from_id ? true : undefined,
    });
  }

  /** The total is cumulative and often repeated, so a request is what the total grew by. */
  function readTokens(info: JsonObject, emit: Emit): void {
    const total = tokensOf(info.total_token_usage);
    const size = tokenCount(total);
    if (size === 0 || size === tokenCount(counted)) return;
    const last = tokensOf(info.last_token_usage ?? info.total_token_usage);
    const carriedOver = tokenCount(counted) === 0 && size > tokenCount(last);
    if (carriedOver) emit({ kind: 'identity', resumed: true });
    // What a fork inherits is its parent's, and a total that falls says nothing of the request.
    const tokens = (carriedOver && hasParent) || size < tokenCount(counted) ? last : addTokens(total, counted, -1);
    counted = total;
    // A fork replays its parent's turns under their old ids, so this id is the same in both files.
    emit({ kind: 'usage', messageId: `${turnId ?? threadId}:${size}`, model: asString(context.model), tokens });
  }

  function endTurn(event: JsonObject, emit: Emit): void {
    calls.settle();
    const stated = asString(asObject(event.error).message);
    if (stated && !turnError) emit({ kind: 'api-error', text: stated, retrying: false });
    const error = stated ?? turnError;
    const aborted = `Turn aborted: ${asString(event.reason)}`;
    if (event.reason === 'budget_limited') emit({ kind: 'end', reason: 'budget-limit', text: aborted });
    else if (event.type === 'turn_aborted') emit({ kind: 'interrupt', text: aborted });
    else if (error) emit({ kind: 'end', reason: 'api-error', text: error });
    else emit({ kind: 'end', reason: 'completed', text: 'Turn complete' });
    turnError = undefined;
  }

  /** Most of these repeat a response item for the screen, and only what they add is read. */
  function readEvent(event: JsonObject, emit: Emit): void {
    const { type } = event;
    const text = asString(event.message) ?? '';
    if (type === 'token_count') readTokens(asObject(event.info), emit);
    else if (type === 'task_started' || type === 'turn_started') turnId = asId(event.turn_id);
    else if (type === 'task_complete' || type === 'turn_complete' || type === 'turn_aborted') endTurn(event, emit);
    else if (type === 'error' || type === 'stream_error') emit({ kind: 'api-error', text, retrying: type !== 'error' });
    if (type === 'error') turnError = text;
  }

  function readItem(item: JsonObject, emit: Emit): void {
    const type = asString(item.type) ?? '(no type)';
    if (type === 'message') readMessage(item, emit);
    else if (type === 'reasoning') readReasoning(item, emit);
    else if (type.endsWith('_call')) calls.call(item, emit, asString(context.cwd));
    else if (type.endsWith('_output')) calls.output(item, emit);
    else if (!SILENT.has(type)) sink.unknown(type);
  }

  return {
    record(record, line) {
      const time = asTime(record.timestamp);
      const emit: Emit = (body) => sink.emit({ line, time, subAgent, ...body });
      const payload = asObject(record.payload);
      if (record.type === 'response_item') readItem(payload, emit);
      else if (record.type === 'event_msg') readEvent(payload, emit);
      else if (record.type === 'turn_context') context = payload;
      else if (record.type === 'session_meta') readHeader(payload, emit);
      else if (record.type === 'compacted') emit({ kind: 'compaction' });
      else if (isLegacyHeader(record)) readHeader(record, emit);
      else if (!('record_type' in record)) readItem(record, emit);
    },
    end: calls.settle,
  };
}

/** A session file under `~/.codex/sessions`. Legacy ones hold the same items with no envelope. */
export const codexRollout: Format = {
  name: 'codex',
  claimsRecord: (record) =>
    (ENVELOPES.has(asString(record.type) ?? '') && isObject(record.payload)) ||
    isLegacyHeader(record) ||
    record.record_type === 'state',
  createReader,
};
