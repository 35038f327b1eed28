import type { BoundaryName, Cycle, SubAgent, Usage } from '../cycle/cycle.ts';
import type { Decision } from '../formats/event.ts';
import type { Confidence, Layer, Severity } from '../rules/rule.ts';
import type { Problem } from '../util/errors.ts';

export interface Evidence {
  line: number;
  text: string;
  /** Given when the line is not in the cycle's own source. */
  source?: string;
  /** Given in findings across cycles. */
  cycle?: string;
}

export interface Finding {
  rule: string;
  title: string;
  severity: Severity;
  boundary: Layer;
  cause: string | null;
  confidence: Confidence;
  message: string;
  firstCheck: string;
  evidence: Evidence[];
  wastedUsd: number | null;
  /** Given in findings across cycles. */
  cycles?: string[];
}

export interface Boundary {
  line: number;
  time: string | null;
  summary: string;
  /** Given when the line is not in the cycle's own source. */
  source?: string;
}

/**
 * Its worst finding, or else what it did. `worked`: it changed something. `read-only`: it was asked something and
 * changed nothing. `idle`: it was started to work and changed nothing. `unknown`: a session ran, and the input does
 * not show what it did. `skipped`: no session ran.
 */
export type Outcome = 'error' | 'warning' | 'worked' | 'read-only' | 'idle' | 'unknown' | 'skipped';

export interface CycleReport {
  id: string;
  source: string;
  /** Every input that tells of this cycle. */
  sources: string[];
  /** It only repeats another transcript, and adds nothing to totals or to findings across cycles. */
  isCopy: boolean;
  format: string;
  sessionId: string | null;
  instance: string | null;
  task: string | null;
  repository: string | null;
  pullRequests: number[];
  startedAt: string | null;
  endedAt: string | null;
  outcome: Outcome;
  decision: Decision | null;
  preflight: { scripts: { name: string; status: Decision | null; inferred: boolean }[] } | null;
  boundaries: Record<BoundaryName, Boundary | null>;
  toolCalls: number;
  failures: Cycle['failures'];
  usage: Usage;
  /** The part of its cost that its findings, and those across cycles, blame. */
  wastedUsd: number;
  subAgents: SubAgent[];
  findings: Finding[];
}

export interface Totals {
  cycles: number;
  /** Sub-agents included. */
  toolCalls: number;
  /** Each request once, sub-agents included. The cost leaves out the `unpriced` cycles. */
  usage: Usage;
  /** Their part of the above. */
  subAgents: { count: number; toolCalls: number; costUsd: number };
  unpriced: number;
  wastedUsd: number;
}

/** What every renderer is given, and what `--json` prints. All of its text is already redacted. */
export interface Report extends Gaps {
  schemaVersion: 1;
  cycles: CycleReport[];
  findings: Finding[];
  firstDivergent: string | null;
  totals: Totals;
}

/** What a result leaves out, and why. */
export interface Gaps {
  problems: Problem[];
  /** False when an input could not be read. A damaged line, or a stranger's file in a folder, leaves it true. */
  complete: boolean;
  /** Records of types that no reader knows, counted by type. */
  unknownRecords: Record<string, number>;
  /** What the inputs cannot show, and what was passed over. */
  notes: string[];
}
