import type { JsonObject } from '../../util/json.ts';
import type { Emit } from '../emit.ts';
import { textsOf } from './output.ts';

// Codex wraps the context that it adds in a tag such as <environment_context>.
const INJECTED = /^\s*(?:<(?:[a-z]+_[a-z_]+|skill|\/?image)[ >]|# AGENTS\.md instructions)/;
const STOP_HOOK = /^<hook_prompt hook_run_id="stop[^>]*>/i;

export function readMessage(item: JsonObject, emit: Emit): void {
  const texts = textsOf(item.content);
  const text = texts.join('\n');
  if (item.role === 'assistant') {
    emit({ kind: 'message', text, continues: item.phase === 'commentary' });
  } else if (item.role === 'user' && STOP_HOOK.test(text)) {
    emit({ kind: 'stop-blocked', text: text.replace(STOP_HOOK, '').replace('</hook_prompt>', '') });
  } else if (item.role === 'user' && !text.startsWith('<turn_aborted>')) {
    const typed = texts.filter((each) => !INJECTED.test(each));
    emit(typed.length > 0 ? { kind: 'prompt', text: typed.join('\n') } : { kind: 'prompt', text, byHarness: true });
  }
}

export function readReasoning(item: JsonObject, emit: Emit): void {
  const text = [...textsOf(item.summary), ...textsOf(item.content)].join('\n');
  if (text) emit({ kind: 'thinking', text });
}
