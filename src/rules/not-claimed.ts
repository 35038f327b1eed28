import { type FactOf, factsOf, verdictOf } from '../cycle/runs.ts';
import { MINUTE } from '../util/time.ts';
import { duration } from '../util/words.ts';
import { defineRule, type Observation } from './rule.ts';

/** What a runner's reason for holding work back means. */
const BLOCKS = [
  {
    cause: 'over-budget',
    reason: /budget|(?:cost|run)_limit/i,
    why: 'the agent is over its budget or daily limit',
    firstCheck: 'the budget and daily limits of the agent and its company, and what used them up.',
  },
  {
    cause: 'paused',
    reason: /paused|inactive|disabled|not_invokable|suspended|terminated|hold/i,
    why: 'the agent or its company is paused or switched off',
    firstCheck: 'whether the agent or its company is paused, and whether it may be woken this way.',
  },
  {
    cause: 'offline',
    reason: /offline|unreachable|disconnected/i,
    why: 'the agent is offline',
    firstCheck: 'whether the agent is running and signed in on the machine that owns it.',
  },
  {
    cause: 'pinned',
    reason: /pinned|target/i,
    why: 'only one agent or group may claim it',
    firstCheck: 'whether the agent or group that the work is pinned to is online. No other can claim it.',
  },
];

/** A skip with no blocking reason is the runner doing its job, as when there is nothing to do. */
const skipped = (queued: FactOf<'queued'>): Observation => ({
  cause: 'skipped',
  severity: 'info',
  message: `The runner skipped this run${queued.blockedBy ? ` (${queued.blockedBy})` : ''}.`,
  firstCheck: 'nothing, unless work was waiting: then whether it is assigned to this agent.',
  evidence: [queued],
});

export const notClaimed = defineRule({
  id: 'not-claimed',
  title: 'Queued work was not picked up',
  boundary: 'routing',
  severity: 'warning',
  meaning:
    'Work was queued and no agent took it, because the runner held it back or nobody came. A skip for a harmless reason, such as no work, is only `info`.',
  firstCheck: 'whether an agent that may take this work is online, not paused and within its budget.',
  wrongWhen: 'The agent was paused on purpose, or the claim is in a file that was not given.',
  causes: [...BLOCKS.map(({ cause }) => cause), 'skipped', 'unknown'],
  thresholds: { waitMinutes: 15 },
  cycle(cycle, { thresholds, now }) {
    const requests = factsOf(cycle, 'queued');
    const queued = requests.findLast(({ blockedBy }) => blockedBy) ?? requests[0];
    const taken = cycle.hasTranscript || cycle.runner.some(({ kind }) => /^(?:claimed|heartbeat|status)$/.test(kind));
    const verdict = verdictOf(cycle);
    if (!queued || taken || (verdict && verdict.status !== 'skipped' && verdict.status !== 'cancelled')) return [];

    const block = BLOCKS.find(({ reason }) => reason.test(queued.blockedBy ?? ''));
    if (block) {
      const message = `The work was not picked up: ${block.why} (${queued.blockedBy}).`;
      return [{ cause: block.cause, firstCheck: block.firstCheck, message, evidence: [queued] }];
    }
    if (verdict) return verdict.status === 'skipped' ? [skipped(queued)] : [];

    const waited = now !== null && queued.time !== null ? now - queued.time : 0;
    if (waited < thresholds.waitMinutes * MINUTE) return [];
    const pinned = queued.target ? BLOCKS.find(({ cause }) => cause === 'pinned') : undefined;
    const who = pinned ? `${queued.target}, which it is pinned to, has not` : 'no agent has';
    const message = `The work was queued ${duration(waited)} before the input ends, and ${who} claimed it.`;
    const cause = pinned?.cause ?? 'unknown';
    return [{ cause, firstCheck: pinned?.firstCheck, confidence: 'medium', message, evidence: [queued] }];
  },
});
