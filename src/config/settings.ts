import type { Act } from '../cycle/cycle.ts';

/** Dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** The acts that a workflow can give its own tools and scripts. */
export const WORKFLOW_ACTS = [
  'status',
  'read',
  'note',
  'test',
  'push',
  'pr',
  'task',
  'transition',
  'comment',
  'ticket',
  'memory',
] as const satisfies Act[];
export type WorkflowAct = (typeof WORKFLOW_ACTS)[number];

/** The bookkeeping after a change, in its order. */
export const BOOKKEEPING_STEPS = ['push', 'pr', 'task', 'transition', 'comment', 'memory'] as const satisfies Act[];
export type BookkeepingStep = (typeof BOOKKEEPING_STEPS)[number];

/** What a configuration file holds. Everything adds to the defaults, except `requiredAfterPr`. */
export interface Config {
  redaction?: {
    terms?: string[];
    /** Regular expressions. The first group, if there is one, is what is masked. */
    patterns?: string[];
    publicHosts?: string[];
    /** Known secret values. A file's `valuesFile` is read into this. */
    values?: string[];
  };
  /** Thresholds by rule id. */
  rules?: Record<string, Record<string, number>>;
  /** Prices by model name. */
  prices?: Record<string, Price>;
  workflow?: {
    /** Tool names, with or without their `mcp__server__` prefix, and script file names. */
    tools?: Partial<Record<WorkflowAct, string[]>>;
    /** Authors whose comments are routine and ask for nothing. */
    bots?: string[];
    /** The steps that must follow a new pull request. */
    requiredAfterPr?: BookkeepingStep[];
  };
}

/** All that an analysis depends on besides its input. Plain data, so it can cross threads. */
export interface Settings extends Config {
  expect?: 'start' | 'skip';
  unattended?: boolean;
  /** Build only the fields of a record that its reader looks at. It changes no result. */
  skim?: boolean;
}
