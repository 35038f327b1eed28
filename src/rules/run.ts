import type { Settings } from '../config/settings.ts';
import type { Cycle, Session } from '../cycle/cycle.ts';
import { markOf } from '../cycle/work.ts';
import { RULES } from './index.ts';
import type { Observation, Rule, RuleContext } from './rule.ts';

export type Observed = Cycle['observed'][number];

const SEVERITIES = ['error', 'warning', 'info'];

export const ruleOf = ({ rule }: Observed): Rule => RULES.find(({ id }) => id === rule) as Rule;
export const severityOf = (observed: Observed): Rule['severity'] => observed.severity ?? ruleOf(observed).severity;

function run<Subject>(
  scope: (
    rule: Rule,
  ) => ((subject: Subject, context: RuleContext<Record<string, number>>) => Observation[]) | undefined,
  subject: Subject,
  settings: Settings,
  now: number | null,
): Observed[] {
  return RULES.flatMap((rule) => {
    const check = scope(rule);
    if (!check) return [];
    const thresholds = { ...rule.thresholds, ...settings.rules?.[rule.id] };
    return check(subject, { thresholds, settings, now }).map((observation) => ({ rule: rule.id, ...observation }));
  });
}

/** Errors first, and among them a cause before its effects, which is the order of the list of rules. */
function inOrder(observed: Observed[]): Observed[] {
  const rank = (each: Observed): number =>
    SEVERITIES.indexOf(severityOf(each)) * RULES.length + RULES.indexOf(ruleOf(each));
  return observed.sort((a, b) => rank(a) - rank(b));
}

export function observeSession(session: Session, settings: Settings): Observed[] {
  if (session.calls.length === 0) return [];
  return run((rule) => rule.session, session, settings, session.now).map((observed) => ({
    ...observed,
    evidence: observed.evidence.map((mark) => mark && markOf(mark)),
  }));
}

export const observeCycle = (cycle: Cycle, settings: Settings): Observed[] =>
  inOrder([...cycle.observed, ...run((rule) => rule.cycle, cycle, settings, cycle.now)]);

export function observeAcross(cycles: Cycle[], settings: Settings): Observed[] {
  const now = cycles.reduce<number | null>(
    (newest, cycle) => (cycle.now === null ? newest : Math.max(newest ?? 0, cycle.now)),
    null,
  );
  return inOrder(run((rule) => rule.across, cycles, settings, now));
}
