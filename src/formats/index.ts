import { claudeCode } from './claude/session.ts';
import { claudeStream } from './claude/stream.ts';
import { codexExec } from './codex/exec.ts';
import { codexRollout } from './codex/rollout.ts';
import { events } from './events/reader.ts';
import type { Format } from './format.ts';
import { gptmeConversation } from './gptme/conversation.ts';
import { gptmeSessions } from './gptme/sessions.ts';
import { paperclipAcp } from './paperclip/acp.ts';
import { paperclip } from './paperclip/records.ts';
import { paperclipTickLog } from './paperclip/tick-log.ts';
import { rehorCosts } from './rehor/costs.ts';
import { rehorLog } from './rehor/log.ts';
import { rehorRows } from './rehor/rows.ts';
import { rehorScript } from './rehor/script-output.ts';

/** Every producer. The first format to claim a record or a line of a file reads the whole of it. */
export const FORMATS: Format[] = [
  claudeCode,
  claudeStream,
  codexRollout,
  codexExec,
  gptmeConversation,
  gptmeSessions,
  paperclip,
  paperclipAcp,
  paperclipTickLog,
  events,
  rehorRows,
  rehorCosts,
  rehorLog,
  rehorScript,
];
