import type { JsonObject } from '../util/json.ts';

/** Where an event stands: the file's own line, from 1, and its time in epoch milliseconds if it has one. */
export interface Position {
  line: number;
  time: number | null;
}

export type Decision = 'start' | 'skip' | 'error';

/** `input` leaves cached tokens out. */
export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** Who and what a cycle is. The first value given for a field stands. */
export interface Identity {
  /** The runner's own id for the cycle or run. Records that share it are joined. */
  cycleId?: string;
  sessionId?: string;
  /** The instance or agent that ran it. */
  instance?: string;
  task?: string;
  repository?: string;
  branch?: string;
  /** The producer's version. */
  version?: string;
  /** No person was at the keyboard. */
  headless?: boolean;
  /** It goes on from an earlier session, whose context it carries. */
  resumed?: boolean;
  /** Its producer may leave tool calls out, so their absence shows nothing. */
  mayOmitCalls?: boolean;
}

/** What a tool does, where the producer's tool name alone says so. */
export type ToolUse =
  | { type: 'shell'; command: string }
  | { type: 'edit'; paths: string[] }
  /** Reads or searches files or the web: error words in the result are only content. */
  | { type: 'read'; target: string }
  | { type: 'delegate'; description: string }
  /** Waits for, or reads the output of, something already running. */
  | { type: 'wait' }
  /** The harness's own housekeeping: to-do lists, plans, questions to the user. */
  | { type: 'housekeeping' }
  /** Anything else, such as an MCP tool. The workflow's tool names give it a meaning. */
  | { type: 'other' };

export type EndReason = 'completed' | 'turn-limit' | 'budget-limit' | 'timeout' | 'api-error' | 'error' | 'cancelled';

/** What happened inside a session. Texts are whole; the cycle decides how little of them to keep. */
export type SessionEvent =
  /** `byHarness` marks text that the tooling put in the user's place. */
  | { kind: 'prompt'; text: string; byHarness?: boolean }
  /** `continues` is set when the producer says that a call follows in the same turn. */
  | { kind: 'message'; text: string; continues?: boolean }
  | { kind: 'thinking'; text: string }
  | { kind: 'call'; id: string; name: string; input: JsonObject; use: ToolUse; cwd?: string }
  /**
   * `flagged` is the producer's own error flag or a non-zero exit. `declined`: a person refused it, or it was cancelled.
   * A long `text` may be decoded only when it is read, so read it only where it matters.
   */
  | { kind: 'result'; callId: string; text: string; flagged: boolean; exitCode?: number; declined?: boolean }
  /** One request to the model. A later event with the same `messageId` replaces it; ids are unique across files. */
  | {
      kind: 'usage';
      messageId?: string;
      model?: string;
      tokens: Tokens;
      /** The part of `cacheWrite` that is kept for an hour, which costs more. */
      longCacheWrite?: number;
      costUsd?: number;
      /** The output count is a placeholder, so it is a lower bound. */
      partial?: boolean;
    }
  /** Totals that the producer states for the cycle so far. They win over sums, and the last ones stand. */
  | { kind: 'totals'; model?: string; tokens?: Tokens; costUsd?: number; durationMs?: number }
  | { kind: 'api-error'; text: string; retrying: boolean }
  /** A hook refused to let the agent stop. */
  | { kind: 'stop-blocked'; text: string }
  | { kind: 'interrupt'; text: string }
  | { kind: 'compaction' }
  /** The session, or its latest turn, ended. */
  | { kind: 'end'; reason: EndReason; text: string };

export type RecordedStatus = 'running' | 'succeeded' | 'idle' | 'failed' | 'timed-out' | 'cancelled' | 'skipped';

/**
 * What the runner around a session says. A cycle keeps these as they are, so they stay small.
 * `text` is the line that a report quotes as evidence.
 */
export type RunnerEvent = {
  text: string;
} /** One preflight script's own result. `content` is its text, where the record has it. */ & (
  | { kind: 'script'; name: string; status: Decision; content?: string }
  | { kind: 'decision'; decision: Decision; reason?: string }
  | { kind: 'status'; state: string }
  /** The runner's verdict on the run, with the counts that it stored. */
  | { kind: 'recorded'; status: RecordedStatus; toolCalls?: number; tokens?: number; hasSession?: boolean }
  /** From an error field or standard error, never from the conversation. */
  | {
      kind: 'runner-error';
      code?: string;
      exitCode?: number;
      /** It is only a line of standard error, where healthy runs write too. */
      stderr?: boolean;
      /** The session went on without some of its tools, as when an MCP server did not connect. */
      toolsMissing?: boolean;
    }
  | { kind: 'attempt'; attempt: number; maxAttempts?: number; exhausted?: boolean }
  /** `reason` is why the work was asked for, and `blockedBy` why the runner did not hand it out. */
  | { kind: 'queued'; target?: string; reason?: string; blockedBy?: string }
  | { kind: 'claimed' }
  | { kind: 'heartbeat' }
  | { kind: 'step'; step: string }
  | { kind: 'handoff'; branch?: string; to?: string; pushed?: boolean }
  | { kind: 'trigger'; byInstance?: string; byCycle?: string }
  /** `choices` are decisions that ought to vary, such as `{ scope: 'quick' }`. */
  | {
      kind: 'selection';
      category?: string;
      recommended?: string;
      pivotReason?: string;
      choices?: Record<string, string>;
    }
);

export type Event = Position & {
  /** Set on a sub-agent's events. `copy` marks those nested in the parent's file, which are counted apart. */
  subAgent?: { id: string; copy: boolean };
} & (
    | ({ kind: 'identity' } & Identity)
    /** The scripts' joined text, where a runner stores it apart from a prompt. */
    | { kind: 'preflight'; text: string }
    | SessionEvent
    | RunnerEvent
  );

export type EventOf<Kind extends Event['kind']> = Extract<Event, { kind: Kind }>;
