import type { Fields } from '../../input/json/pick.ts';

const TEXT: Fields = (keep) => ({ text: keep() });
const CACHE_CREATION: Fields = (keep) => ({ ephemeral_1h_input_tokens: keep() });
const ITERATION: Fields = (keep) => ({
  type: keep(),
  model: keep(),
  input_tokens: keep(),
  output_tokens: keep(),
  cache_read_input_tokens: keep(),
  cache_creation_input_tokens: keep(),
});
const USAGE: Fields = (keep) => ({
  speed: keep(),
  iterations: keep(ITERATION),
  input_tokens: keep(),
  output_tokens: keep(),
  cache_read_input_tokens: keep(),
  cache_creation_input_tokens: keep(),
  cache_creation: keep(CACHE_CREATION),
});

const BLOCK: Fields = (keep) => ({
  type: keep(),
  text: keep(),
  thinking: keep(),
  id: keep(),
  name: keep(),
  input: keep(),
  tool_use_id: keep(),
  is_error: keep(),
  content: keep(TEXT, 'deferred'),
});
const messageOf =
  (block: Fields): Fields =>
  (keep) => ({
    id: keep(),
    model: keep(),
    stop_reason: keep(),
    usage: keep(USAGE),
    content: keep(block),
  });
const MESSAGE = messageOf(BLOCK);

/** Of a sub-agent's messages, which its parent's file repeats, only the assistant's are read. */
const COPIED_BLOCK: Fields = (keep) => ({
  type: keep(),
  text: keep(),
  thinking: keep(),
  id: keep(),
  name: keep(),
  input: keep(),
});
const COPIED_MESSAGE = messageOf(COPIED_BLOCK);
const COPY: Fields = (keep) => ({ type: keep(), message: keep(COPIED_MESSAGE) });
const PROGRESS: Fields = (keep) => ({ type: keep(), agentId: keep(), message: keep(COPY) });

const ATTACHMENT: Fields = (keep) => ({ type: keep(), maxTurns: keep(), remaining: keep(), total: keep() });

/** All that the session reader looks at. What is left out is mostly copies, and over half of a transcript's bytes. */
export const SESSION_FIELDS: Fields = (keep) => ({
  type: keep(),
  subtype: keep(),
  uuid: keep(),
  timestamp: keep(),
  sessionId: keep(),
  version: keep(),
  gitBranch: keep(),
  entrypoint: keep(),
  cwd: keep(),
  isSidechain: keep(),
  agentId: keep(),
  isApiErrorMessage: keep(),
  isMeta: keep(),
  isCompactSummary: keep(),
  operation: keep(),
  content: keep(),
  error: keep(),
  retryAttempt: keep(),
  hasUnknownModelCost: keep(),
  totalCostUSD: keep(),
  message: keep(MESSAGE),
  attachment: keep(ATTACHMENT),
  data: keep(PROGRESS),
});
