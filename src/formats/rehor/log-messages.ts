import { clip } from '../../util/text.ts';
import type { EventBody } from '../emit.ts';
import type { Decision, EndReason } from '../event.ts';

/** The parts of a cycle, in the order in which the runner logs them. */
export const PHASE = { opened: 0, scripts: 1, decided: 2, launched: 3, session: 4, ended: 5, stored: 6 } as const;

export interface Message {
  phase: number;
  events: EventBody[];
}

/** `text` is the whole message, further lines included. */
type Translate = (groups: string[], text: string) => EventBody[];

const nothing: Translate = () => [];
const failedScript: Translate = ([name = ''], text) => [{ kind: 'script', name, status: 'error', text: clip(text) }];
const decided =
  (decision: Decision): Translate =>
  (_, text) => [{ kind: 'decision', decision, text: clip(text) }];

const END_REASONS = new Map<string, EndReason>([
  ['success', 'completed'],
  ['error_max_turns', 'turn-limit'],
  ['error_max_budget_usd', 'budget-limit'],
]);

const done: Translate = ([subtype = '', cost, duration], text) => [
  { kind: 'totals', costUsd: cost ? Number(cost) : undefined, durationMs: duration ? Number(duration) : undefined },
  { kind: 'end', reason: END_REASONS.get(subtype) ?? 'error', text: clip(text) },
];

/** A Python traceback names its error on its last line at the margin. */
const crashed: Translate = (_, whole) => {
  const error = whole.split('\n').findLast((line) => /^[\w.]{1,200}(?:Error|Exception)\b|^Exception\b/.test(line));
  const text = clip(error ? `Agent cycle failed: ${error}` : whole);
  return [
    { kind: 'runner-error', text },
    { kind: 'end', reason: 'error', text },
  ];
};

const orphan: Translate = ([cycleId, type], text) => [
  { kind: 'identity', cycleId: cycleId === 'None' ? undefined : cycleId },
  ...decided(type === 'error' ? 'error' : 'skip')([], text),
];

// The dash and the arrow are matched loosely, as a Windows console garbles them.
const MESSAGES: [RegExp, number, Translate][] = [
  [
    /^\[tool\] bot-memory: bot_status_update \(state=(\w+)\)/,
    PHASE.session,
    ([state = ''], text) => [{ kind: 'status', state, text: clip(text) }],
  ],
  [/^\[tool\] /, PHASE.session, (_, text) => [{ kind: 'heartbeat', text: clip(text) }]],
  [
    /^\[agent\] /,
    PHASE.session,
    (_, text) => [{ kind: 'message', text: text.slice('[agent] '.length), continues: true }],
  ],
  [/^Running \d+ preflight script/, PHASE.opened, nothing],
  [
    /^Preflight (.{1,255}?) \S{1,3} (start|skip|error) \(\d+ chars\)/,
    PHASE.scripts,
    ([name = '', status], text) => [{ kind: 'script', name, status: status as Decision, text: clip(text) }],
  ],
  [/^Preflight start \S{1,3} launching/, PHASE.decided, decided('start')],
  [/^Preflight skip \S{1,3} no session/, PHASE.decided, decided('skip')],
  [/^Preflight error \(consecutive/, PHASE.decided, decided('error')],
  [
    /^Preflight (.{1,255}?) (?:errored \(excluded|timed out after|failed \(exit|produced no output|output is not valid JSON|returned unknown status|returned start with empty)/,
    PHASE.scripts,
    failedScript,
  ],
  [/^Running agent cycle/, PHASE.launched, decided('start')],
  [/^MCP connected: |^Turn budget (?:warning|critical): /, PHASE.session, nothing],
  [
    /^MCP \S{1,200}: (\S*)/,
    PHASE.session,
    ([state], text) => [{ kind: 'runner-error', stderr: true, toolsMissing: state !== 'pending', text: clip(text) }],
  ],
  [/^Cycle done: (\w+) \| turns=\w+ \| cost=(?:\$(\d+\.\d+)|N\/A) \| duration=(?:(\d+)|None)ms/, PHASE.ended, done],
  [/^Cycle timed out after /, PHASE.ended, (_, text) => [{ kind: 'end', reason: 'timeout', text: clip(text) }]],
  [/^Agent cycle failed/, PHASE.ended, crashed],
  [/^Cycle produced no result/, PHASE.ended, (_, text) => [{ kind: 'end', reason: 'error', text: clip(text) }]],
  [/^Transcript file not found for session (\S+)/, PHASE.ended, ([sessionId]) => [{ kind: 'identity', sessionId }]],
  [/^Cycle run stored: id=(\d+)?/, PHASE.stored, ([cycleId]) => [{ kind: 'identity', cycleId }]],
  [/^Orphan cycle posted: id=(\w+) type=(\w+)/, PHASE.stored, orphan],
];

/** What a message of the runner's log says about a cycle, if it is one of a cycle's own. */
export function translate(text: string): Message | undefined {
  for (const [pattern, phase, toEvents] of MESSAGES) {
    const match = pattern.exec(text);
    if (match) return { phase, events: toEvents(match.slice(1), text) };
  }
  return undefined;
}

export const STARTED = /^Dev bot started\. Label: .{1,200}?\. Instance: (\S{1,200})\. /;
export const SHUTTING_DOWN = /^Shutting down\./;
export const SLEEPING = /^Sleeping for \d/;

/** The runner's housekeeping, which says nothing about a cycle. */
export const ROUTINE =
  /^(?:Sleep signal|No sleep signal|Disk OK|Assembled CLAUDE|CLAUDE\.md|HTTP Request|Transcript: \d|Cost data for timed-out|Sanitized environment|Metrics server)/;
