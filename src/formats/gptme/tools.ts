import { asString, type JsonObject } from '../../util/json.ts';
import type { ToolUse } from '../event.ts';

const USES = new Map<string, ToolUse['type']>([
  ...['shell', 'bash', 'sh', 'gh', 'tmux'].map((name) => [name, 'shell'] as const),
  ...['save', 'append', 'patch', 'patch_many', 'patch_anchored', 'hashline_edit', 'morph'].map(
    (name) => [name, 'edit'] as const,
  ),
  ...['read', 'view_anchored', 'browser', 'rag'].map((name) => [name, 'read'] as const),
  ...['todo', 'vent', 'complete', 'progress', 'choice', 'clarify', 'elicit', 'form', 'restart'].map(
    (name) => [name, 'housekeeping'] as const,
  ),
  ...['ipython', 'py', 'python', 'mcp'].map((name) => [name, 'other'] as const),
]);

export const isTool = (name: string): boolean => USES.has(name);

/** Fence tags that only some set-ups run. Such a block is a call only if a result follows. */
export const isDoubtful = (name: string): boolean => name === 'bash' || name === 'sh' || name === 'python';

/** `input` has the tool's named parameters, or `args` and `content` where the call was a block of text. */
export function useOf(name: string, input: JsonObject): ToolUse {
  const type = USES.get(name);
  const args = asString(input.path ?? input.url ?? input.args) ?? '';
  const body = asString(input.command ?? input.content) ?? '';
  if (type === 'shell') {
    const program = name === 'gh' || name === 'tmux' ? `${name} ${args}` : '';
    return { type, command: `${program.trim()} ${body}`.trim() };
  }
  if (type === 'edit') return { type, paths: name === 'patch_many' ? args.split(' ') : [args] };
  if (type === 'read') return { type, target: args || body };
  return { type: type === 'housekeeping' ? type : 'other' };
}
