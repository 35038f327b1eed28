import { addTokens, noTokens } from '../../cycle/usage.ts';
import { asArray, asId, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { type Emit, emitAt, UNSEEN_PROMPT } from '../emit.ts';
import type { EventOf, Tokens } from '../event.ts';
import type { Format, Reader, Sink } from '../format.ts';
import { textsOf } from './output.ts';
import { tokensOf } from './tokens.ts';
import { commandOf, useOf } from './tools.ts';

type Call = Pick<EventOf<'call'>, 'name' | 'input' | 'use'>;

const EVENT_TYPE = /^(?:thread\.started|turn\.(?:started|completed|failed)|item\.(?:started|updated|completed))$/;
const RETRY = /reconnecting|retrying/i;

const callTo = (name: string, input: JsonObject): Call => ({ name, input, use: useOf(name, input) });

function callOf(item: JsonObject): Call | undefined {
  switch (item.type) {
    case 'command_execution':
      return callTo('shell', { command: commandOf(item.command) });
    case 'file_change': {
      const paths = asArray(item.changes).flatMap((change) => asString(asObject(change).path) ?? []);
      return { name: 'apply_patch', input: { changes: item.changes }, use: { type: 'edit', paths } };
    }
    case 'mcp_tool_call':
      return callTo(`mcp__${asString(item.server)}__${asString(item.tool)}`, asObject(item.arguments));
    case 'collab_tool_call':
      return callTo(asString(item.tool) ?? item.type, { prompt: item.prompt });
    case 'web_search':
      return callTo(item.type, { query: item.query });
    case 'todo_list':
      return callTo('update_plan', { items: item.items });
    default:
      return undefined;
  }
}

const outputOf = (item: JsonObject): string =>
  textsOf(item.aggregated_output ?? asObject(item.error).message ?? asObject(item.result).content).join('\n');

function createReader(sink: Sink): Reader {
  const open = new Set<string>();
  // A turn states its thread's running total, and a file can hold several runs, each numbering its items from 0.
  const totals = new Map<string | undefined, Tokens>();
  let sum = noTokens();
  let threadId: string | undefined;
  let run = 0;
  let reported: string | undefined;

  function readItem(item: JsonObject, completed: boolean, emit: Emit): void {
    const call = callOf(item);
    const text = asString(item.text) ?? '';
    if (call) {
      const id = `${threadId}:${run}:${asId(item.id)}`;
      if (!open.has(id)) emit({ kind: 'call', id, ...call });
      open.add(id);
      if (!completed) return;
      open.delete(id);
      const outcome = { flagged: item.status === 'failed', declined: item.status === 'declined' };
      emit({ kind: 'result', callId: id, text: outputOf(item), exitCode: asNumber(item.exit_code), ...outcome });
    } else if (!completed) return;
    else if (item.type === 'agent_message' || item.type === 'plan') emit({ kind: 'message', text });
    else if (item.type === 'reasoning') emit({ kind: 'thinking', text });
    // An `error` item is only a warning, such as a deprecated setting.
    else if (item.type !== 'error') sink.unknown(asString(item.type) ?? '(no type)');
  }

  function readError(text: string, emit: Emit): void {
    if (text !== reported) emit({ kind: 'api-error', text, retrying: RETRY.test(text) });
    reported = text;
  }

  return {
    record(record, line) {
      const emit = emitAt(sink, line, null);
      const type = asString(record.type) ?? '(no type)';
      if (type.startsWith('item.')) readItem(asObject(record.item), type === 'item.completed', emit);
      else if (type === 'error') readError(asString(record.message) ?? '', emit);
      else if (type === 'thread.started') {
        threadId = asId(record.thread_id);
        run++;
        emit({ kind: 'identity', sessionId: threadId, headless: true });
      } else if (type === 'turn.completed') {
        const total = tokensOf(record.usage);
        sum = addTokens(sum, addTokens(total, totals.get(threadId) ?? noTokens(), -1));
        totals.set(threadId, total);
        emit({ kind: 'totals', tokens: sum });
        emit({ kind: 'end', reason: 'completed', text: 'Turn complete' });
      } else if (type === 'turn.failed') {
        const text = asString(asObject(record.error).message) ?? 'Turn failed';
        readError(text, emit);
        emit({ kind: 'end', reason: 'api-error', text });
      } else if (type === 'turn.started') emit(UNSEEN_PROMPT);
      else sink.unknown(type);
    },
  };
}

/** What `codex exec --json` prints. It has no times, no prompt and no model name. */
export const codexExec: Format = {
  name: 'codex-exec',
  claimsRecord: (record) => EVENT_TYPE.test(asString(record.type) ?? ''),
  createReader,
};
