import type { EventOf, Tokens } from '../formats/event.ts';
import { digest } from '../util/text.ts';
import type { Usage } from './cycle.ts';
import type { CostOf } from './prices.ts';

export const noTokens = (): Tokens => ({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });

export const addTokens = (a: Tokens, b: Tokens, sign = 1): Tokens => ({
  input: a.input + sign * b.input,
  output: a.output + sign * b.output,
  cacheRead: a.cacheRead + sign * b.cacheRead,
  cacheWrite: a.cacheWrite + sign * b.cacheWrite,
});

export const tokenCount = ({ input, output, cacheRead, cacheWrite }: Tokens): number =>
  input + output + cacheRead + cacheWrite;

export const promptSize = (tokens: Tokens): number => tokenCount(tokens) - tokens.output;

/** The sum, or null if a part of it is not known. */
export const sumCosts = (costs: (number | null)[]): number | null =>
  costs.reduce<number | null>((sum, cost) => (sum === null || cost === null ? null : sum + cost), 0);

/** One request to the model. `id` is 0 where the producer gives none. */
export interface Request {
  id: number;
  tokens: Tokens;
  costUsd: number | null;
  partial: boolean;
}

export interface Meter {
  requests: Request[];
  /** Returns the index of the request. */
  count(event: EventOf<'usage'>): number;
  /** A result or a prompt came, so the next request is a new one unless it shows otherwise. */
  answer(): void;
  state(event: EventOf<'totals'>): void;
  usage(): Usage;
}

function sumRequests(requests: Request[]): Usage {
  const { input, output, cacheRead, cacheWrite } = requests.reduce(
    (sum, each) => addTokens(sum, each.tokens),
    noTokens(),
  );
  const costUsd = sumCosts(requests.map((each) => each.costUsd));
  return { input, output, cacheRead, cacheWrite, costUsd, lowerBound: requests.some((each) => each.partial) };
}

/** Counts each message once, with its fullest usage, and lets the producer's own totals win. */
export function createMeter(costOf: CostOf): Meter {
  const requests: Request[] = [];
  const indexOf = new Map<number, number>();
  let lastId: string | undefined;
  let lastDigest = 0;
  let answered = 0;
  let model: string | undefined;
  let stated: { totals: EventOf<'totals'>; covers: number } | undefined;

  return {
    requests,
    count(event) {
      if (event.messageId !== lastId) lastDigest = event.messageId === undefined ? 0 : digest(event.messageId);
      lastId = event.messageId;
      model = event.model ?? model;
      const size = promptSize(event.tokens);
      let index = indexOf.get(lastDigest) ?? requests.length;
      const earlier = requests[index]?.tokens;
      // Some gateways give every message the same id. The records of one message have one prompt.
      if (earlier && index < answered && size * promptSize(earlier) > 0 && size !== promptSize(earlier))
        index = requests.length;
      else if (earlier && tokenCount(event.tokens) < tokenCount(earlier)) return index;
      if (lastDigest) indexOf.set(lastDigest, index);
      requests[index] = {
        id: lastDigest && lastDigest + size,
        tokens: event.tokens,
        costUsd: event.costUsd ?? costOf(event.model, event.tokens, event.longCacheWrite),
        partial: event.partial === true,
      };
      return index;
    },
    answer() {
      answered = requests.length;
    },
    state(totals) {
      if (totals.tokens || totals.costUsd !== undefined) stated = { totals, covers: requests.length };
    },
    usage() {
      if (!stated) return requests.length ? sumRequests(requests) : { ...noTokens(), costUsd: null, lowerBound: false };
      const { totals, covers } = stated;
      const summed = sumRequests(requests.slice(0, covers));
      const tokens = totals.tokens ?? summed;
      const sumsAgree = covers > 0 && tokenCount(tokens) === tokenCount(summed);
      const costUsd = totals.costUsd ?? (sumsAgree ? summed.costUsd : costOf(totals.model ?? model, tokens));
      const partial = !totals.tokens && summed.lowerBound;
      return sumRequests([{ id: 0, tokens, costUsd, partial }, ...requests.slice(covers)]);
    },
  };
}
