import type { Fields } from '../../input/json/pick.ts';

const all = (keys: string): Fields => Object.fromEntries(keys.split(' ').map((key) => [key, true]));

const BLOCK = all('type text thinking id name input');
const MESSAGE: Fields = {
  ...all('id model stop_reason'),
  usage: {
    ...all('input_tokens output_tokens cache_read_input_tokens cache_creation_input_tokens'),
    cache_creation: all('ephemeral_1h_input_tokens'),
  },
  content: BLOCK,
};
const MESSAGE_OR_RESULT: Fields = {
  ...MESSAGE,
  content: { ...BLOCK, ...all('tool_use_id is_error'), content: all('text') },
};

/** All that the session reader looks at. What is left out is mostly copies, and over half of a transcript's bytes. */
export const SESSION_FIELDS: Fields = {
  ...all('type subtype timestamp sessionId version gitBranch entrypoint cwd isSidechain agentId'),
  ...all('isApiErrorMessage isMeta isCompactSummary operation content error retryAttempt'),
  ...all('hasUnknownModelCost totalCostUSD'),
  message: MESSAGE_OR_RESULT,
  attachment: all('type maxTurns remaining total'),
  data: { ...all('type agentId'), message: { type: true, message: MESSAGE } },
};
