import type { Cycle, Mark } from '../cycle/cycle.ts';
import { signatureOf } from '../cycle/failure-signatures.ts';
import { type FactOf, factsOf } from '../cycle/runs.ts';
import { tokenCount } from '../cycle/usage.ts';
import { defineRule, type Observation } from './rule.ts';

type Check = (cycle: Cycle, verdict: FactOf<'recorded'>) => Observation | undefined;

const BAD_ENDINGS = new Map<unknown, string>([
  ['api-error', "ended on an error of the model's API"],
  ['error', 'ended on an error'],
  ['turn-limit', 'was ended by its turn limit'],
  ['budget-limit', 'was ended by its budget limit'],
  ['timeout', 'timed out'],
]);

const falseFailure: Check = (cycle, verdict) => {
  const errors = factsOf(cycle, 'runner-error').filter(({ stderr }) => !stderr);
  // A row's summary alone reads like a normal ending, whatever happened.
  if (cycle.ending?.reason !== 'completed' || (!cycle.hasTranscript && errors.length === 0)) return undefined;
  const evidence = [verdict, ...errors, cycle.ending.mark];
  if (errors.some((error) => signatureOf(error)?.cause === 'process-lost')) {
    return {
      cause: 'false-process-lost',
      message: 'The runner recorded the process as lost, but the session went on to finish normally.',
      firstCheck:
        'whether the runner restarted and gave up on a process that was still alive. A retry may repeat the work.',
      evidence,
    };
  }
  return {
    cause: 'false-failure',
    message: 'The run is recorded as failed, but the session finished normally.',
    firstCheck: 'what the runner took for the failure: the exit code, or error words matched in the conversation.',
    evidence,
  };
};

/** What shows that a run did not succeed: how to say it, and where it stands. */
function signOfFailure(cycle: Cycle, verdict: FactOf<'recorded'>): [string, Mark] | undefined {
  const ending = BAD_ENDINGS.get(cycle.ending?.reason);
  if (ending && cycle.ending) return [`the session ${ending}`, cycle.ending.mark];
  const other = factsOf(cycle, 'recorded').find(({ status }) => status === 'failed');
  if (other) return ["another of the runner's records says that it failed", other];
  if (cycle.toolCalls > 0 || tokenCount(cycle.usage) > 0 || cycle.ending?.reason === 'completed') return undefined;
  for (const error of factsOf(cycle, 'runner-error')) {
    const signature = error.stderr && verdict.tokens !== 0 ? undefined : signatureOf(error);
    if (signature) return [`no work is on record, and ${signature.what}`, error];
  }
  return undefined;
}

const falseSuccess: Check = (cycle, verdict) => {
  const [truth, proof] = signOfFailure(cycle, verdict) ?? [];
  if (!truth) return undefined;
  return {
    cause: 'false-success',
    message: `The run is not recorded as an error, but ${truth}.`,
    firstCheck: "how the runner decides on success. It must read the result's error flag and the process's signal too.",
    evidence: [verdict, proof],
  };
};

const falseIdle: Check = ({ done }, verdict) => {
  const changes = [done.commit, done.push, done.pr, done.transition].filter((mark) => mark !== undefined);
  if (changes.length === 0) return undefined;
  return {
    cause: 'false-idle',
    confidence: 'medium',
    message: 'The run is recorded as idle, but the session changed things.',
    firstCheck: 'how the runner tells idle from work, and whether this transcript belongs to this record.',
    evidence: [verdict, ...changes],
  };
};

const strayTranscript: Check = (cycle, verdict) => {
  if (!cycle.hasTranscript) return undefined;
  return {
    cause: 'stray-transcript',
    message: 'The cycle is recorded as skipped, with no session, yet a transcript is attached to it.',
    firstCheck: "whether it is a neighbouring cycle's transcript, attached to the newest record that had none.",
    evidence: [verdict, cycle.prompt ?? cycle.boundaries.toolCall],
  };
};

const CHECKS: Partial<Record<FactOf<'recorded'>['status'], Check[]>> = {
  failed: [falseFailure],
  succeeded: [falseSuccess],
  idle: [falseSuccess, falseIdle],
  skipped: [strayTranscript],
};

export const statusMismatch = defineRule({
  id: 'status-mismatch',
  title: 'The recorded status is wrong',
  boundary: 'runner',
  severity: 'warning',
  meaning: "The runner's record of a run contradicts what the session itself shows, in either direction.",
  firstCheck: 'how the runner turns the end of a session into a status.',
  wrongWhen: 'The runner failed the run for a step of its own after the session, such as an upload.',
  causes: ['false-failure', 'false-process-lost', 'false-success', 'false-idle', 'stray-transcript'],
  cycle: (cycle) =>
    factsOf(cycle, 'recorded')
      .flatMap((verdict) => (CHECKS[verdict.status] ?? []).flatMap((check) => check(cycle, verdict) ?? []))
      .slice(0, 1),
});
