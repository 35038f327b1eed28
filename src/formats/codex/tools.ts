import { asArray, asString, type JsonObject, parseJson } from '../../util/json.ts';
import type { ToolUse } from '../event.ts';

const SHELLS = new Set(['shell', 'shell_command', 'exec_command', 'local_shell', 'container.exec']);
const READERS = new Set(['read_file', 'list_dir', 'grep_files', 'view_image', 'web_search', 'read_mcp_resource']);
const WAITS = new Set(['write_stdin', 'wait', 'wait_agent']);
const DELEGATES = new Set(['spawn_agent', 'send_input']);
const HOUSEKEEPING = new Set(['update_plan', 'request_user_input', 'close_agent', 'tool_search']);

const SHELL_WRAPPER = /^\S*sh(?:\.exe)? -l?c /;
const PATCHED_PATH = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const SCRIPT_COMMAND = /\bcmd"?: ?("(?:[^"\\]|\\.)*")/g;
const QUOTED = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs;

const unquote = (word: string): string =>
  word.replace(QUOTED, (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, '$1'));

/** The script that the model wrote, without the `bash -lc` that Codex puts around it. */
export function commandOf(command: unknown): string {
  const text = asString(command);
  if (text !== undefined) return SHELL_WRAPPER.test(text) ? unquote(text.replace(SHELL_WRAPPER, '')) : text;
  const words = asArray(command).filter((word) => typeof word === 'string');
  return words.join(' ').replace(SHELL_WRAPPER, '');
}

const editOf = (patch: string): ToolUse => ({
  type: 'edit',
  paths: Array.from(patch.matchAll(PATCHED_PATH), ([, path]) => path ?? ''),
});

/** The `exec` tool takes JavaScript that calls the other tools. */
function useOfScript(script: string): ToolUse {
  const commands = Array.from(script.matchAll(SCRIPT_COMMAND), ([, literal]) => asString(parseJson(literal ?? '')));
  if (commands.length > 0) return { type: 'shell', command: commands.join('\n') };
  if (script.includes('tools.apply_patch(')) return editOf(script.replaceAll('\\n', '\n'));
  return { type: script.includes('tools.write_stdin(') ? 'wait' : 'other' };
}

export function useOf(name: string, input: JsonObject): ToolUse {
  if (SHELLS.has(name)) {
    const command = commandOf(input.cmd ?? input.command);
    return command.startsWith('apply_patch') ? editOf(command.replace(' ', '\n')) : { type: 'shell', command };
  }
  if (name === 'apply_patch') return editOf(asString(input.input) ?? '');
  if (name === 'exec') return useOfScript(asString(input.input) ?? '');
  if (READERS.has(name)) {
    const target = input.pattern ?? input.file_path ?? input.dir_path ?? input.path ?? input.query ?? input.url;
    return { type: 'read', target: asString(target) ?? '' };
  }
  if (DELEGATES.has(name)) return { type: 'delegate', description: asString(input.message ?? input.prompt) ?? '' };
  if (WAITS.has(name)) return { type: 'wait' };
  return { type: HOUSEKEEPING.has(name) ? 'housekeeping' : 'other' };
}
