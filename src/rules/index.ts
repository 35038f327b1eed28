import { adapterFailure } from './adapter-failure.ts';
import { apiError } from './api-error.ts';
import { attemptsExhausted } from './attempts-exhausted.ts';
import { bookkeepingFailed } from './bookkeeping-failed.ts';
import { categoryMonotony } from './category-monotony.ts';
import { constantDecision } from './constant-decision.ts';
import { costLimit } from './cost-limit.ts';
import { doubleDelivery } from './double-delivery.ts';
import { environmentFailure } from './environment-failure.ts';
import { falsePositiveStart } from './false-positive-start.ts';
import { hookLoop } from './hook-loop.ts';
import { missedFeedback } from './missed-feedback.ts';
import { missedWork } from './missed-work.ts';
import { noProgress } from './no-progress.ts';
import { noToolCall } from './no-tool-call.ts';
import { notClaimed } from './not-claimed.ts';
import { orphanWithUsage } from './orphan-with-usage.ts';
import { preflightError } from './preflight-error.ts';
import { promptBloat } from './prompt-bloat.ts';
import { repeatedWork } from './repeated-work.ts';
import { reviewLoop } from './review-loop.ts';
import type { Rule } from './rule.ts';
import { selectorConflict } from './selector-conflict.ts';
import { simulatedProof } from './simulated-proof.ts';
import { statusMismatch } from './status-mismatch.ts';
import { toolLoop } from './tool-loop.ts';
import { turnLimit } from './turn-limit.ts';
import { unfinished } from './unfinished.ts';
import { unpublishedHandoff } from './unpublished-handoff.ts';
import { unsupportedClaim } from './unsupported-claim.ts';
import { wrongRepository } from './wrong-repository.ts';

/** Causes stand before their effects, and a report keeps this order. */
export const RULES: Rule[] = [
  preflightError,
  missedWork,
  notClaimed,
  adapterFailure,
  falsePositiveStart,
  missedFeedback,
  wrongRepository,
  toolLoop,
  noProgress,
  bookkeepingFailed,
  environmentFailure,
  hookLoop,
  apiError,
  turnLimit,
  noToolCall,
  unfinished,
  unsupportedClaim,
  simulatedProof,
  attemptsExhausted,
  orphanWithUsage,
  statusMismatch,
  repeatedWork,
  doubleDelivery,
  reviewLoop,
  unpublishedHandoff,
  selectorConflict,
  categoryMonotony,
  constantDecision,
  promptBloat,
  costLimit,
];
