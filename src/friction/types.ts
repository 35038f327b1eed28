import type { Finding, Gaps } from '../report/report.ts';
import type { Severity } from '../rules/rule.ts';

export interface Rate {
  count: number;
  /** The sessions of which it is known. */
  of: number;
  /** From 0 to 1. Null means not enough data. */
  share: number | null;
}

export interface NamedRate extends Rate {
  name: string;
}

/** The behaviour of some sessions that follow each other. */
export interface Measures {
  /** The place of its first session among all, from 1. */
  position: number;
  firstCycle: string | null;
  lastCycle: string | null;
  /** When its first session started, and when its last one did. */
  from: string | null;
  to: string | null;
  sessions: number;
  /** Cycles in which no session ran. They are in no rate. */
  skipped: number;
  idle: Rate;
  failed: Rate;
  /** Of the sessions that record both a recommendation and a category. */
  pivots: Rate;
  /** Pivots with no reason on record, of the same sessions. */
  unexplainedPivots: Rate;
  /** Null where no session has a price. */
  costUsd: number | null;
  wastedUsd: number | null;
  /** Of all its sessions, the most frequent first. */
  categories: NamedRate[];
  decisions: { name: string; values: NamedRate[] }[];
}

export interface Fault {
  rule: string;
  severity: Severity;
  /** How many cycles it concerns. */
  cycles: number;
  wastedUsd: number;
}

/** What `friction --json` prints. All of its text is already redacted. */
export interface Friction extends Gaps {
  schemaVersion: 1;
  instances: string[];
  windowSize: number;
  /** The fewest sessions that a share is given for. */
  fewestSessions: number;
  enoughData: boolean;
  /** `derived`: from the work done, since the runner records none. Null where neither is to be had. */
  categorySource: 'recorded' | 'derived' | null;
  overall: Measures;
  /** The oldest first. They are counted back from the newest session, so only the oldest can be short. */
  windows: Measures[];
  /** The errors and warnings of single cycles and across them, by rule, the costliest first. */
  faults: Fault[];
  /** Across cycles. */
  findings: Finding[];
}
