import type { Decision, EndReason, Identity, Position, RunnerEvent, Tokens } from '../formats/event.ts';
import type { Script } from '../preflight/model.ts';
import type { Observation } from '../rules/rule.ts';

/** A place in an input, with a short piece of its text. The text is not yet redacted. */
export interface Mark extends Position {
  source: string;
  text: string;
}

export const BOUNDARY_NAMES = [
  'preflight',
  'decision',
  'working',
  'toolCall',
  'failure',
  'externalFailure',
  'finalUpdate',
] as const;
export type BoundaryName = (typeof BOUNDARY_NAMES)[number];

/** What a call tries to do. One shell command can try several things. */
export type Act =
  | 'status'
  | 'read'
  | 'wait'
  | 'note'
  | 'run'
  | 'delegate'
  | 'install'
  | 'test'
  | 'build'
  | 'seed'
  | 'operate'
  | 'edit'
  | 'commit'
  | 'push'
  | 'pr'
  | 'pr-update'
  | 'task'
  | 'transition'
  | 'comment'
  | 'ticket'
  | 'memory';

export type ExternalKind = 'network' | 'credentials' | 'provider' | 'missing-tool' | 'model-api' | 'permission';
export type FailureKind = ExternalKind | 'test' | 'build' | 'tool-use' | 'command';

export interface Failure {
  kind: FailureKind;
  external: boolean;
  /** The producer did not flag it: only the output shows it. */
  hidden: boolean;
  /** Its aim was met later by any route, or had been met already. */
  recovered: boolean;
  /** The result's line, and the line of its text that shows the failure. */
  mark: Mark;
}

/** How much of the suite a test run is about. */
export interface TestScope {
  /** Its command picks some of the tests. */
  partial: boolean;
  /** The test files or packages that it ran whole or, once it has failed, those that failed. */
  files: string[];
}

export interface Step {
  act: Act;
  /** What it is aimed at, to tell a retry from another job: a program, a tool or a path. */
  aim: string;
  /** `unknown`: there is no result, a person declined, or an earlier part of the command failed. */
  outcome: 'done' | 'failed' | 'unknown';
  /** Set on a failed step whose aim was met all the same. */
  recovered?: boolean;
  repository?: string;
  task?: string;
  /** The status that it gives the task or the agent. `own-pr` marks a look for the pull request of a branch. */
  state?: string;
  branch?: string;
  pullRequest?: number;
  /** The folder under `repos/` that a clone, a push or a worktree ties to `repository`, which may have another name. */
  checkout?: string;
  tests?: TestScope;
}

/** Small facts about one call, never its whole texts. `text` is the tool and what it was aimed at. */
export interface Call extends Mark {
  tool: string;
  steps: Step[];
  resultLine: number | null;
  failure: Failure | null;
  /** Equal for calls, close together, with the same input and the same result. */
  signature: number;
  /** Index into the session's `requests` of the request that made it, or -1. */
  request: number;
}

export interface Usage extends Tokens {
  /** Null when a model has no price, or nothing is on record. */
  costUsd: number | null;
  /** Some output counts were placeholders, so output and cost are at least this. */
  lowerBound: boolean;
}

export interface SubAgent {
  id: string;
  source: string;
  toolCalls: number;
  usage: Usage;
}

export interface Ending {
  /** `cut-off`: the transcript stops in the middle of a turn. `interrupted`: a person stopped it. */
  reason: EndReason | 'cut-off' | 'interrupted';
  mark: Mark;
}

export type RunnerFact = RunnerEvent & Mark;

/** One cycle, from a transcript, from a runner's records, or from both. Plain data, so it can cross threads. */
export interface Cycle extends Identity {
  /** Unique in a report once the inputs are joined. */
  id: string;
  source: string;
  /** Its index among the cycles of its source. */
  part: number;
  format: string;
  /** Every input that tells of it, its own first. */
  sources: string[];
  /** It holds a session's own events, and not only what a runner says about one. */
  hasTranscript: boolean;
  /** Set when the whole file is a sub-agent's. Its `sessionId` is then its parent's. */
  subAgentId?: string;
  startedAt: number | null;
  endedAt: number | null;
  decision: Decision | null;
  /** Empty when there was no preflight. */
  scripts: Script[];
  boundaries: Record<BoundaryName, Mark | null>;
  toolCalls: number;
  usage: Usage;
  /** The requests behind `usage` and its sub-agents, packed, so that a batch counts each once. */
  ledger: Float64Array;
  subAgents: SubAgent[];
  /** The first real prompt. `digest` is equal for equal text; a slash command is a `template`. */
  prompt: (Mark & { digest: number; template: boolean }) | null;
  /** The size of the first request, where the session was fresh. */
  firstRequest: (Mark & { tokens: number }) | null;
  /** What the agent said last, if no call followed it. */
  finalMessage: Mark | null;
  ending: Ending | null;
  /** The first call that did each act with success. */
  done: Partial<Record<Act, Mark>>;
  /** The first call that was, or tried to be, real work. Reading and moving `last_addressed` are not. */
  firstWork: Mark | null;
  /** A sub-agent or an unknown script ran, which may have done work that no call shows. */
  hasUnseenWork?: boolean;
  /** Branches that it pushed, and those whose last push failed. An empty name is a branch that was not named. */
  pushes: { branch: string; worked: boolean; mark: Mark }[];
  /** The first result in which git did not find a branch that it was asked for. */
  missingBranch?: Mark;
  pullRequests: number[];
  /** Tickets that it wrote to, besides its `task`. */
  otherTasks: string[];
  failures: { kind: FailureKind; external: boolean; count: number; hidden: number; unrecovered: number }[];
  apiRetries: Mark[];
  /** Runs of blocked stops with no real prompt between. */
  blockedStops: Mark[][];
  runner: RunnerFact[];
  /** Its final message or its last status says that there was nothing to do. */
  saidNoWork: boolean;
  /** Where the scripts' texts stand, if the input has them. */
  payloadAt: Mark | null;
  /** The last status that the agent reported. */
  lastStatus: (Mark & { state: string }) | null;
  /** The newest time in the input that it came from. */
  now: number | null;
  /** What the rules that need its calls saw, while those were at hand. */
  observed: (Observation & { rule: string })[];
}

/** A cycle while its calls are still at hand, which is only until its file is read. */
export interface Session extends Cycle {
  calls: Call[];
  /** The cost of each request to the model, in order; null where the model has no price. */
  requests: (number | null)[];
  /** The final message at greater length, to hold its claims against the calls. */
  closingText: string;
  /** Where the last real prompt stands: what came before it, a person has seen. */
  lastPromptLine: number;
}
