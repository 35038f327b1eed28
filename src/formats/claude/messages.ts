import { DeferredText } from '../../input/json/deferred.ts';
import { asArray, asObject, asString, type JsonObject } from '../../util/json.ts';
import type { Event } from '../event.ts';
import type { Sink } from '../format.ts';
import { toolUse } from './tools.ts';
import { readUsage } from './usage.ts';

/** What the record around a message says about it. Session files and stream-json differ only in this. */
export interface Envelope {
  line: number;
  time: number | null;
  subAgent: Event['subAgent'];
  cwd?: string;
  /** A user message that the harness wrote, or an assistant message that stands for an API error. */
  synthetic: boolean;
}

const HARNESS_TEXT =
  /^\s*(?:<(?:local-command|task-notification|bash-|ide_|system-reminder|teammate-message|user-prompt-submit)|Warmup$|Caveat: |Operation stopped by hook)/;
const BLOCKED_STOP = /^(?:Stop|SubagentStop|TeammateIdle|TaskCreated|TaskCompleted) hook feedback:/;
const INTERRUPT = '[Request interrupted by user';
const DECLINED =
  /^(?:<tool_use_error>)?(?:The user doesn't want to |\[Request interrupted by user|Sibling tool call errored|Cancelled: parallel tool call|User rejected|Interrupted by user)/;
const TOOL_ERROR = '<tool_use_error>';
const EXIT_CODE = /^Exit code (-?\d+)\n?/;

/** The text of a message or a result, whether it is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  let text = '';
  for (const block of asArray(content)) {
    const part = asString(asObject(block).text);
    if (part) text = text ? `${text}\n${part}` : part;
  }
  return text;
}

export function readAssistant(sink: Sink, message: JsonObject, envelope: Envelope): void {
  const { line, time, subAgent, cwd } = envelope;
  const made = message.model === '<synthetic>';
  readUsage(sink, message, envelope);
  if (envelope.synthetic) {
    sink.emit({ kind: 'api-error', line, time, subAgent, text: textOf(message.content), retrying: false });
    return;
  }
  const blocks = typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : message.content;
  for (const each of asArray(blocks)) {
    const block = asObject(each);
    if (block.type === 'tool_use') {
      const name = asString(block.name) ?? '';
      const input = asObject(block.input);
      const id = asString(block.id) ?? `line ${line}`;
      sink.emit({ kind: 'call', line, time, subAgent, id, name, input, use: toolUse(name, input), cwd });
    } else if (block.type === 'text') {
      const text = asString(block.text) ?? '';
      if (made && text === 'No response requested.') continue;
      sink.emit({ kind: 'message', line, time, subAgent, text, continues: message.stop_reason === 'tool_use' });
    } else if (block.type === 'thinking') {
      sink.emit({ kind: 'thinking', line, time, subAgent, text: asString(block.thinking) ?? '' });
    }
  }
}

function readResult(sink: Sink, block: JsonObject, { line, time, subAgent }: Envelope): void {
  const callId = asString(block.tool_use_id) ?? '';
  const content = block.content instanceof DeferredText ? block.content : textOf(block.content);
  const flagged = block.is_error === true || content.startsWith(TOOL_ERROR);
  if (typeof content !== 'string' && !flagged) {
    sink.emit({
      kind: 'result',
      line,
      time,
      subAgent,
      callId,
      flagged,
      declined: false,
      get text() {
        return content.text;
      },
    });
    return;
  }
  const text = typeof content === 'string' ? content : content.text;
  const exit = flagged ? EXIT_CODE.exec(text) : null;
  sink.emit({
    kind: 'result',
    line,
    time,
    subAgent,
    callId,
    text: exit ? text.slice(exit[0].length) : text,
    flagged,
    exitCode: exit ? Number(exit[1]) : undefined,
    declined: flagged && DECLINED.test(text),
  });
}

export function readUser(sink: Sink, message: JsonObject, envelope: Envelope): void {
  let hasResult = false;
  for (const each of asArray(message.content)) {
    const block = asObject(each);
    if (block.type !== 'tool_result') continue;
    hasResult = true;
    readResult(sink, block, envelope);
  }
  if (hasResult) return;

  const { line, time, subAgent } = envelope;
  const text = textOf(message.content);
  if (text.startsWith(INTERRUPT)) sink.emit({ kind: 'interrupt', line, time, subAgent, text });
  else if (BLOCKED_STOP.test(text)) sink.emit({ kind: 'stop-blocked', line, time, subAgent, text });
  else {
    // An editor puts its context in a block before the person's words, so the last block tells who spoke.
    const last = Array.isArray(message.content) ? textOf(message.content.slice(-1)) : text;
    sink.emit({ kind: 'prompt', line, time, subAgent, text, byHarness: envelope.synthetic || HARNESS_TEXT.test(last) });
  }
}
