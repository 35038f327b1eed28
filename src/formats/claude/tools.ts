import { asString, type JsonObject } from '../../util/json.ts';
import type { ToolUse } from '../event.ts';

const HOUSEKEEPING = new Set([
  'AskUserQuestion',
  'EnterPlanMode',
  'EnterWorktree',
  'ExitPlanMode',
  'ExitWorktree',
  'KillBash',
  'KillShell',
  'Skill',
  'SlashCommand',
  'StructuredOutput',
  'TaskCreate',
  'TaskGet',
  'TaskList',
  'TaskStop',
  'TaskUpdate',
  'TodoRead',
  'TodoWrite',
  'ToolSearch',
]);

/** What one of Claude Code's own tools does. */
export function toolUse(name: string, input: JsonObject): ToolUse {
  switch (name) {
    case 'Bash':
    case 'PowerShell':
      return { type: 'shell', command: asString(input.command) ?? '' };
    case 'Edit':
    case 'MultiEdit':
    case 'Write':
    case 'NotebookEdit':
      return { type: 'edit', paths: [asString(input.file_path ?? input.notebook_path) ?? ''] };
    case 'Read':
    case 'NotebookRead':
    case 'LS':
    case 'LSP':
    case 'Glob':
    case 'Grep':
    case 'WebFetch':
    case 'WebSearch': {
      const target = input.file_path ?? input.pattern ?? input.url ?? input.query ?? input.path ?? input.filePath;
      return { type: 'read', target: asString(target) ?? '' };
    }
    case 'Task':
    case 'Agent':
      return { type: 'delegate', description: asString(input.description ?? input.prompt) ?? '' };
    case 'BashOutput':
    case 'TaskOutput':
    case 'Monitor':
    case 'ScheduleWakeup':
      return { type: 'wait' };
    default:
      return { type: HOUSEKEEPING.has(name) ? 'housekeeping' : 'other' };
  }
}
