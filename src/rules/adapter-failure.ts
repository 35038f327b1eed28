import type { Cycle } from '../cycle/cycle.ts';
import { SIGNATURES, signatureOf } from '../cycle/failure-signatures.ts';
import { type FactOf, factsOf, verdictOf } from '../cycle/runs.ts';
import { groupBy } from '../util/group.ts';
import { defineRule, type Observation } from './rule.ts';

/** Endings that have a rule of their own, or that make the runner's error a `status-mismatch`. */
const TOLD_ELSEWHERE = new Set<unknown>(['completed', 'turn-limit', 'budget-limit', 'timeout']);

function bySignature(errors: FactOf<'runner-error'>[], cycle: Cycle): Observation[] {
  return Array.from(groupBy(errors, signatureOf), ([{ cause, what, firstCheck }, matches]) => ({
    cause,
    firstCheck,
    confidence: matches.every(({ stderr }) => stderr) ? 'medium' : 'high',
    message: `${cycle.toolCalls > 0 ? 'The agent was stopped partway' : 'The agent never ran properly'}: ${what}.`,
    evidence: [...matches, verdictOf(cycle)],
  }));
}

function check(cycle: Cycle): Observation[] {
  const verdict = verdictOf(cycle);
  const status = verdict?.status ?? factsOf(cycle, 'recorded')[0]?.status;
  const failed = status === 'failed' || status === 'timed-out';
  if (status && !failed && status !== 'cancelled') return [];
  if (TOLD_ELSEWHERE.has(cycle.ending?.reason) || cycle.decision === 'error') return [];

  const errors = factsOf(cycle, 'runner-error');
  const stated = errors.filter(({ stderr }) => !stderr);
  const known = bySignature(stated, cycle);
  if (known.length > 0 || status === 'cancelled') return known;
  if (verdict?.status === 'timed-out')
    return bySignature([{ ...verdict, kind: 'runner-error', code: 'timeout' }], cycle);

  // Healthy runs write to standard error too, so it only explains a run that failed or never got going.
  const wentWrong = failed || stated.length > 0;
  const hinted = wentWrong || !cycle.ending ? bySignature(errors, cycle).slice(-1) : [];
  if (hinted.length > 0 || !wentWrong || errors.length === 0 || cycle.ending?.reason === 'api-error') return hinted;
  const message = 'The run failed with an error that matches no known signature.';
  return [{ cause: 'unknown', confidence: 'medium', message, evidence: [...errors, verdict] }];
}

export const adapterFailure = defineRule({
  id: 'adapter-failure',
  title: 'The runner could not run the agent',
  boundary: 'runner',
  severity: 'error',
  meaning:
    "The runner's error fields, or the standard error of a run that failed, show that the agent never ran properly. The conversation is never searched.",
  firstCheck: "run the adapter's command by hand, as the runner's user and with its environment.",
  wrongWhen:
    'The cause comes from standard error, and the line was about a tool of the agent and not the agent itself.',
  causes: [...SIGNATURES.map(({ cause }) => cause), 'unknown'],
  cycle: check,
});
