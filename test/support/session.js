// Made-up Claude Code sessions, in the shapes that it writes.

export const at = (seconds) => new Date(Date.UTC(2026, 5, 1) + seconds * 1000).toISOString();

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

/** A call and its result. With a result of `null`, none ever comes. */
export const call = (tool, input, result = '', isError = false) => ({ calls: [{ tool, input, result, isError }] });

export const bash = (command, output = '', exitCode = 0) =>
  call('Bash', { command }, exitCode ? `Exit code ${exitCode}\n${output}` : output, exitCode !== 0);

/** Calls that one request makes side by side. */
export const together = (...steps) => ({ calls: steps.flatMap((step) => step.calls) });

export const say = (text) => ({ text });
export const user = (content, more) => ({ record: { type: 'user', message: { role: 'user', content }, ...more } });
export const system = (subtype, more) => ({ record: { type: 'system', subtype, ...more } });
export const attachment = (type, more) => ({ record: { type: 'attachment', attachment: { type, ...more } } });

/** The record that Claude Code makes up when a request fails for good. */
export const apiError = (text, error = 'unknown') => ({
  record: {
    type: 'assistant',
    isApiErrorMessage: true,
    error,
    message: {
      id: 'synthetic-1',
      role: 'assistant',
      model: '<synthetic>',
      content: [{ type: 'text', text }],
      stop_reason: 'stop_sequence',
      usage: { input_tokens: 0, output_tokens: 0 },
    },
  },
});

const growingUsage = (request) => ({
  input_tokens: 3,
  cache_creation_input_tokens: request ? 400 : 18_000,
  cache_read_input_tokens: request ? 17_600 + request * 400 : 0,
  output_tokens: 90,
});

/** A session's records. `steps` may nest; a string among them is something that the agent says. */
export function session(prompt, steps, options = {}) {
  const { sessionId = 'session-1', start = 0, pace = 2, model = 'claude-sonnet-4-5', usage = growingUsage } = options;
  const { entrypoint = 'sdk-py', version = '2.1.97', cwd = '/home/bot/app', requestsOf = sessionId } = options;
  const records = [];
  let requests = 0;

  function add(record) {
    const uuid = `${sessionId}-${records.length}`;
    const timestamp = at(start + records.length * pace);
    const parentUuid = records.at(-1)?.uuid ?? null;
    records.push({ parentUuid, isSidechain: false, ...record, uuid, timestamp, entrypoint, cwd, sessionId, version });
  }

  function request({ text, calls = [] }) {
    const id = `msg_${requestsOf}_${requests}`;
    const stop = calls.length ? 'tool_use' : 'end_turn';
    const message = { id, type: 'message', role: 'assistant', model, stop_reason: stop, usage: usage(requests++) };
    const uses = calls.map(({ tool, input }, n) => ({ type: 'tool_use', id: `toolu_${id}_${n}`, name: tool, input }));
    for (const block of text === undefined ? uses : [{ type: 'text', text }, ...uses]) {
      add({ type: 'assistant', message: { ...message, content: [block] } });
    }
    for (const [n, { tool, result, isError, more }] of calls.entries()) {
      if (result === null) continue;
      const content = tool.startsWith('mcp__') && !isError ? [{ type: 'text', text: asText(result) }] : asText(result);
      const block = { type: 'tool_result', tool_use_id: uses[n].id, content, ...(isError && { is_error: true }) };
      add(user([block], more).record);
    }
  }

  for (const step of [user(prompt), steps].flat(Infinity)) {
    if (step.record) add(step.record);
    else request(typeof step === 'string' ? say(step) : step);
  }
  return records;
}

/** The same session as `--output-format stream-json` prints it. A `result` of `null` leaves the last record out. */
export function streamJson(records, result = {}) {
  const [{ sessionId: session_id, cwd, version }] = records;
  const messages = records.slice(1).filter(({ message }) => message);
  return [
    { type: 'system', subtype: 'init', cwd, session_id, tools: ['Bash'], claude_code_version: version },
    ...messages.map(({ type, message, uuid, error }) => ({
      type,
      message,
      parent_tool_use_id: null,
      session_id,
      uuid,
      error,
    })),
    ...(result ? [{ type: 'result', subtype: 'success', is_error: false, session_id, ...result }] : []),
  ];
}
