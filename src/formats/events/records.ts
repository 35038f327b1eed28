import type { EventBody } from '../emit.ts';
import type { ToolUse } from '../event.ts';
import {
  amount,
  type Fields,
  flag,
  id,
  integer,
  object,
  oneOf,
  optional,
  text,
  texts,
  time,
  type ValuesOf,
} from './fields.ts';

/** What a record's translation is given besides its fields. */
interface Context {
  /** The record as a report quotes it. */
  text: string;
  /** Unique in the file. */
  key: string;
}

export interface RecordType<Shape extends Fields = Fields> {
  description: string;
  fields: Shape;
  translate(record: ValuesOf<Shape>, context: Context): EventBody | EventBody[];
}

const define = <Shape extends Fields>(
  description: string,
  fields: Shape,
  translate: RecordType<Shape>['translate'],
): RecordType => ({ description, fields, translate });

/** Fields that any record may have. */
export const COMMON = {
  timestamp: optional(time),
  cycle: optional(id),
  session: optional(text),
  instance: optional(text),
  task: optional(id),
  repository: optional(text),
  branch: optional(text),
  version: optional(text),
};

const decision = oneOf('start', 'skip', 'error');

const ENDINGS = {
  succeeded: 'completed',
  idle: 'completed',
  failed: 'error',
  'timed-out': 'timeout',
  cancelled: 'cancelled',
  skipped: undefined,
} as const;

function useOf(command: string | undefined, path: string | undefined): ToolUse {
  if (command !== undefined) return { type: 'shell', command };
  return path === undefined ? { type: 'other' } : { type: 'edit', paths: [path] };
}

/** Every record type. The reader, the JSON Schema and the test of the docs all come from this table. */
export const RECORD_TYPES: Record<string, RecordType> = {
  preflight: define(
    "One preflight script's result.",
    { script: text, status: decision, content: optional(text) },
    ({ script, status, content }) => ({ kind: 'script', name: script, status, content, text: `${script}: ${status}` }),
  ),
  decision: define('Whether a session starts.', { decision, reason: optional(text) }, (record, { text }) => ({
    kind: 'decision',
    ...record,
    text,
  })),
  queued: define(
    'Work was put in the queue.',
    { target: optional(text), reason: optional(text), blockedBy: optional(text) },
    (record, { text }) => ({ kind: 'queued', ...record, text }),
  ),
  claimed: define('An agent took the work.', {}, (_, { text }) => ({ kind: 'claimed', text })),
  heartbeat: define('The agent is still alive.', {}, (_, { text }) => ({ kind: 'heartbeat', text })),
  triggered: define(
    'Another agent or cycle caused this one.',
    { byInstance: optional(text), byCycle: optional(id) },
    ({ byInstance, byCycle }, { text }) => ({ kind: 'trigger', byInstance, byCycle: byCycle?.toString(), text }),
  ),
  selection: define(
    'What kind of work was chosen.',
    { category: optional(text), recommended: optional(text), pivotReason: optional(text), choices: optional(texts) },
    (record, { text }) => ({ kind: 'selection', ...record, text }),
  ),
  attempt: define(
    'Which try at the task this is, from 1.',
    { attempt: integer, maxAttempts: optional(integer) },
    (record, { text }) => ({ kind: 'attempt', ...record, text }),
  ),
  step: define('The task entered a step of its workflow.', { step: text }, (record, { text }) => ({
    kind: 'step',
    ...record,
    text,
  })),
  status: define("The agent's state, such as working or idle.", { state: text }, (record, { text }) => ({
    kind: 'status',
    ...record,
    text,
  })),
  prompt: define('What the agent was asked.', { text }, (record) => ({ kind: 'prompt', ...record })),
  assistant: define('What the agent said.', { text }, (record) => ({ kind: 'message', ...record })),
  tool: define(
    'One finished tool call with its result.',
    {
      name: text,
      command: optional(text),
      edits: optional(text),
      input: optional(object),
      output: optional(text),
      exitCode: optional(integer),
      failed: optional(flag),
    },
    ({ name, command, edits, input, output = '', exitCode, failed }, { key }) => [
      { kind: 'call', id: key, name, input: input ?? { command, path: edits }, use: useOf(command, edits) },
      { kind: 'result', callId: key, text: output, exitCode, flagged: failed ?? Boolean(exitCode) },
    ],
  ),
  usage: define(
    'One request to the model. `input` leaves cached tokens out.',
    {
      model: optional(text),
      input: optional(amount),
      output: optional(amount),
      cacheRead: optional(amount),
      cacheWrite: optional(amount),
      costUsd: optional(amount),
    },
    ({ model, costUsd, input = 0, output = 0, cacheRead = 0, cacheWrite = 0 }) => ({
      kind: 'usage',
      model,
      costUsd,
      tokens: { input, output, cacheRead, cacheWrite },
    }),
  ),
  handoff: define(
    "The work passes to another agent, on the record's `branch`.",
    { branch: optional(text), to: optional(text), pushed: optional(flag) },
    (record, { text }) => ({ kind: 'handoff', ...record, text }),
  ),
  error: define(
    'The runner could not start or keep the agent.',
    { message: text, code: optional(text), exitCode: optional(integer) },
    ({ message, ...rest }) => ({ kind: 'runner-error', ...rest, text: message }),
  ),
  end: define(
    "The cycle is over, with the runner's verdict.",
    { status: oneOf('succeeded', 'idle', 'failed', 'timed-out', 'cancelled', 'skipped') },
    ({ status }, { text }) => {
      const reason = ENDINGS[status];
      const recorded = { kind: 'recorded', status, text } as const;
      return reason ? [{ kind: 'end', reason, text }, recorded] : recorded;
    },
  ),
};
