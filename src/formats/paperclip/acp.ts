import { asId, asObject, asString, type JsonObject } from '../../util/json.ts';
import { type Emit, emitAt, UNSEEN_PROMPT } from '../emit.ts';
import type { EndReason, ToolUse } from '../event.ts';
import type { Format, Reader, Sink } from '../format.ts';

const ENDINGS = new Map<unknown, EndReason>([
  ['cancelled', 'cancelled'],
  ['max_turn_requests', 'turn-limit'],
  ['max_tokens', 'error'],
  ['refusal', 'error'],
]);
const FINISHED = new Set<unknown>(['completed', 'failed', 'cancelled']);

/** A call comes as several updates, and only later ones may tell what it runs. `emit` stands at the first. */
interface OpenCall {
  name: string;
  input: JsonObject;
  detail: string;
  emit: Emit;
}

/** A tool has only a title here, such as `Terminal` or `Edit src/app.ts`. */
function useOf({ name, input, detail }: OpenCall): ToolUse {
  const [verb = '', ...rest] = name.split(' ');
  const target = asString(input.file_path ?? input.path ?? input.pattern) ?? (detail || rest.join(' '));
  const command = asString(input.command) ?? (/^(?:Terminal|Bash)$/.test(name) ? detail : undefined);
  if (command !== undefined) return { type: 'shell', command };
  if (/^(?:Edit|Write)$/.test(verb)) return { type: 'edit', paths: [target] };
  return /^(?:Read|Find|Grep|Glob|Search|Fetch)$/i.test(verb) ? { type: 'read', target } : { type: 'other' };
}

/** An update's text is `title (status): detail`, where the title can differ from the call's name. */
function detailOf({ text, status }: JsonObject): string {
  const whole = asString(text) ?? '';
  const marker = status ? ` (${asString(status)})` : ':';
  const at = whole.indexOf(marker);
  return at < 0 ? (status ? whole : '') : whole.slice(at + marker.length).replace(/^:? /, '');
}

function createReader(sink: Sink): Reader {
  const open = new Map<string, OpenCall>();
  const closed = new Set<string>();
  let speech: { kind: 'message' | 'thinking'; text: string; emit: Emit } | undefined;

  function flushSpeech(): void {
    if (speech?.text.trim()) speech.emit({ kind: speech.kind, text: speech.text });
    speech = undefined;
  }

  function announce(id: string, call: OpenCall): void {
    call.emit({ kind: 'call', id, name: call.name, input: call.input, use: useOf(call) });
    open.delete(id);
    closed.add(id);
  }

  function flush(): void {
    for (const [id, call] of open) announce(id, call);
    flushSpeech();
  }

  function readDelta(record: JsonObject, emit: Emit): void {
    const kind = record.channel === 'thought' ? 'thinking' : 'message';
    if (speech?.kind !== kind) flushSpeech();
    speech ??= { kind, text: '', emit };
    speech.text += asString(record.text) ?? '';
  }

  function readCall(record: JsonObject, emit: Emit): void {
    const id = asId(record.toolCallId) ?? `call-${closed.size}`;
    if (closed.has(id)) return;
    flushSpeech();
    const call = open.get(id) ?? { name: asString(record.name) ?? 'tool', input: {}, detail: '', emit };
    Object.assign(call.input, asObject(record.input));
    open.set(id, call);
    if (!FINISHED.has(record.status)) {
      call.detail = detailOf(record) || call.detail;
      return;
    }
    announce(id, call);
    const { status } = record;
    emit({
      kind: 'result',
      callId: id,
      text: detailOf(record),
      flagged: status === 'failed',
      declined: status === 'cancelled',
    });
  }

  return {
    record(record, line) {
      const emit = emitAt(sink, line, null);
      if (record.type === 'acpx.text_delta') readDelta(record, emit);
      else if (record.type === 'acpx.tool_call') readCall(record, emit);
      else if (record.type === 'acpx.session') {
        emit({ kind: 'identity', headless: true });
        emit(UNSEEN_PROMPT);
      } else if (record.type === 'acpx.result') {
        flush();
        const text = `acpx.result: ${asString(record.stopReason ?? record.summary) ?? 'completed'}`;
        emit({ kind: 'end', reason: ENDINGS.get(record.stopReason) ?? 'completed', text });
      } else if (record.type === 'acpx.error') {
        flush();
        const text = [record.message, record.childStderrTail].flatMap((part) => asString(part) ?? []).join('\n');
        emit({ kind: 'runner-error', code: asString(record.code), text });
        emit({ kind: 'end', reason: 'error', text });
      } else if (record.type !== 'acpx.status') sink.unknown(asString(record.type) ?? '(no type)');
    },
    end: flush,
  };
}

/** What Paperclip's ACP engine prints, most often inside a run log. */
export const paperclipAcp: Format = {
  name: 'paperclip-acp',
  claimsRecord: (record) => asString(record.type)?.startsWith('acpx.') === true,
  createReader,
};
