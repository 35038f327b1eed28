import { asId, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { asTime } from '../../util/time.ts';
import { type Emit, emitAt } from '../emit.ts';
import type { Format, Reader, Sink } from '../format.ts';
import { readReply, type WrittenCall } from './reply.ts';
import { isNotice, isResult, readResult } from './result.ts';
import { isDoubtful, useOf } from './tools.ts';
import { tokensOf } from './usage.ts';

const ROLES = new Set<unknown>(['system', 'user', 'assistant']);
const UNNAMED = '#';
const COMPLETE = 'Task complete. Autonomous session finished.';
const FINISH_REJECTED = 'Completion verification failed';

/** A conversation's only id is the name of its folder. */
export function conversationId(path: string): string | undefined {
  const [folder, file] = path.split(/[/\\!]/).slice(-2);
  return file?.startsWith('conversation.jsonl') && !folder?.startsWith('.') ? folder : undefined;
}

function readUsage(record: JsonObject, emit: Emit): void {
  const metadata = asObject(record.metadata);
  const tokens = tokensOf(asObject(metadata.usage ?? metadata));
  const model = asString(metadata.resolved_model ?? metadata.model)
    ?.split('/')
    .at(-1);
  if (tokens) emit({ kind: 'usage', tokens, model, costUsd: asNumber(metadata.cost) });
}

function createReader(sink: Sink, source: string): Reader {
  /** The last reply, held until the next message shows whether its doubtful blocks were run. */
  let held: { calls: WrittenCall[]; emit: Emit } | undefined;
  let waiting: string[] = [];
  let unnamed = 0;
  let started = false;

  function release(answered: boolean): void {
    if (!held) return;
    const { calls, emit } = held;
    const certain = calls.filter((call) => call.id || !isDoubtful(call.name));
    waiting = (answered && certain.length === 0 ? calls : certain).map(({ name, input, id }) => {
      const callId = id ?? `${UNNAMED}${++unnamed}`;
      emit({ kind: 'call', id: callId, name, input, use: useOf(name, input) });
      return callId;
    });
    waiting.reverse();
    held = undefined;
  }

  function readSystem(record: JsonObject, content: string, emit: Emit): void {
    const named = asId(record.call_id);
    const isAnswer = Boolean(named ?? asObject(record.metadata).tool) || isResult(content);
    if (!named && (isNotice(content) || (record.hide && !isAnswer))) return;
    release(isAnswer);
    const next = waiting.at(-1);
    // Where results carry ids, a message without one is a tool's extra output.
    const callId = named ?? (isAnswer || next?.startsWith(UNNAMED) ? next : undefined);
    if (callId === next) waiting.pop();
    if (callId) emit({ kind: 'result', callId, ...readResult(content) });
    if (content.startsWith(COMPLETE)) {
      emit({ kind: 'identity', headless: true });
      emit({ kind: 'end', reason: 'completed', text: COMPLETE });
    }
  }

  return {
    record(record, line) {
      const content = asString(record.content);
      if (content === undefined || !ROLES.has(record.role)) return sink.unknown(asString(record.type) ?? '(no role)');
      const emit = emitAt(sink, line, asTime(record.timestamp));
      if (!started) {
        emit({ kind: 'identity', sessionId: conversationId(source), headless: record.type ? true : undefined });
      }
      started = true;

      if (record.role !== 'assistant' && content.startsWith(FINISH_REJECTED)) {
        return emit({ kind: 'stop-blocked', text: content });
      }
      if (record.role === 'system') return readSystem(record, content, emit);
      release(false);
      waiting = [];
      if (record.role === 'user')
        return emit({
          kind: 'prompt',
          text: content,
          byHarness: record.hide === true || content.startsWith('<system>'),
        });

      const { thinking, prose, calls } = readReply(content);
      readUsage(record, emit);
      if (thinking) emit({ kind: 'thinking', text: thinking });
      held = { calls, emit };
      // `complete` only ends the session, so the words that come with it are the final message.
      if (calls.length === 1 && calls[0]?.name === 'complete') release(false);
      if (prose) emit({ kind: 'message', text: prose });
    },
    end: () => release(false),
  };
}

/** gptme's `conversation.jsonl`, and what it prints with `--output-format json`. */
export const gptmeConversation: Format = {
  name: 'gptme',
  claimsRecord: ({ role, content, type = 'message', timestamp, pinned }) =>
    ROLES.has(role) &&
    typeof content === 'string' &&
    type === 'message' &&
    (typeof timestamp === 'string' || pinned === true || (role === 'system' && content.includes('gptme'))),
  createReader,
};
