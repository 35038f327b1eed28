import type { Settings } from '../config/settings.ts';
import type { Cycle, Mark, Session } from '../cycle/cycle.ts';

export type Severity = 'error' | 'warning' | 'info';
export type Confidence = 'high' | 'medium' | 'low';

/** The layer that is likely at fault. */
export type Layer =
  | 'preflight'
  | 'false-positive-preflight'
  | 'provider-events'
  | 'routing'
  | 'task-state'
  | 'prompt-skill-environment'
  | 'post-work'
  | 'agent-reasoning'
  | 'runner'
  | 'orchestration'
  | 'cost'
  | 'selection';

/** What a rule saw. Fields that it leaves out come from the rule. */
export interface Observation {
  message: string;
  /** Both sides: the claim or trigger, and what contradicts it. Nulls are skipped, and a long list is thinned. */
  evidence: (Mark | null | undefined)[];
  cause?: string;
  title?: string;
  severity?: Severity;
  confidence?: Confidence;
  firstCheck?: string;
  wastedUsd?: number | null;
  /** Across cycles: those that it concerns, in time order. */
  cycles?: Cycle[];
  /** Across cycles: the first one that should not have happened, if not the first of `cycles`. */
  divergesAt?: Cycle;
}

export interface RuleContext<Thresholds> {
  thresholds: Thresholds;
  settings: Settings;
  /** The newest time in the input that the cycle came from; across cycles, in all inputs. */
  now: number | null;
}

export type Check<Subject, Thresholds> = (subject: Subject, context: RuleContext<Thresholds>) => Observation[];

/** A rule is a pure function at one or more of three scopes. It reports and never prints. */
export interface Rule<Thresholds extends Record<string, number> = Record<string, number>> {
  id: string;
  /** The verdict in a few words. */
  title: string;
  boundary: Layer;
  severity: Severity;
  meaning: string;
  firstCheck: string;
  wrongWhen: string;
  causes?: string[];
  thresholds?: Thresholds;
  /** Sees the calls of one transcript, before any runner's record is joined to it. */
  session?: Check<Session, Thresholds>;
  /** Sees one cycle with all its records. */
  cycle?: Check<Cycle, Thresholds>;
  /** Sees all cycles, in time order. */
  across?: Check<Cycle[], Thresholds>;
}

/** Types a rule's thresholds inside its checks, and forgets them for the list of rules. */
export const defineRule = <Thresholds extends Record<string, number>>(rule: Rule<Thresholds>): Rule =>
  rule as unknown as Rule;
