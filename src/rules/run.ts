import type { Settings } from '../config/settings.ts';
import type { Cycle, Session } from '../cycle/cycle.ts';
import { markOf } from '../cycle/work.ts';
import { memoizeByObject } from '../util/memoize.ts';
import { RULES } from './index.ts';
import type { Check, Rule } from './rule.ts';

export type Observed = Cycle['observed'][number];

const SEVERITIES = ['error', 'warning', 'info'];

export const ruleOf = ({ rule }: Observed): Rule => RULES.find(({ id }) => id === rule) as Rule;
export const severityOf = (observed: Observed): Rule['severity'] => observed.severity ?? ruleOf(observed).severity;

type Scope = 'session' | 'cycle' | 'across';
type SubjectOf<Name extends Scope> = Parameters<NonNullable<Rule[Name]>>[0];

const thresholdsFor = memoizeByObject((settings: Settings) =>
  RULES.map((rule) => ({ ...rule.thresholds, ...settings.rules?.[rule.id] })),
);

function run<Name extends Scope>(
  scope: Name,
  subject: SubjectOf<Name>,
  settings: Settings,
  now: number | null,
): Observed[] {
  const observed: Observed[] = [];
  thresholdsFor(settings).forEach((thresholds, index) => {
    const rule = RULES[index] as Rule;
    const check = rule[scope] as Check<SubjectOf<Name>, typeof thresholds> | undefined;
    for (const each of check?.(subject, { thresholds, settings, now }) ?? []) observed.push({ rule: rule.id, ...each });
  });
  return observed;
}

/** Errors first, and among them a cause before its effects, which is the order of the list of rules. */
function inOrder(observed: Observed[]): Observed[] {
  const rank = (each: Observed): number =>
    SEVERITIES.indexOf(severityOf(each)) * RULES.length + RULES.indexOf(ruleOf(each));
  return observed.sort((a, b) => rank(a) - rank(b));
}

export function observeSession(session: Session, settings: Settings): Observed[] {
  if (session.calls.length === 0) return [];
  const observed = run('session', session, settings, session.now);
  for (const each of observed) each.evidence = each.evidence.map((mark) => mark && markOf(mark));
  return observed;
}

export const observeCycle = (cycle: Cycle, settings: Settings): Observed[] =>
  inOrder([...cycle.observed, ...run('cycle', cycle, settings, cycle.now)]);

export function observeAcross(cycles: Cycle[], settings: Settings): Observed[] {
  const now = cycles.reduce<number | null>(
    (newest, cycle) => (cycle.now === null ? newest : Math.max(newest ?? 0, cycle.now)),
    null,
  );
  return inOrder(run('across', cycles, settings, now));
}
