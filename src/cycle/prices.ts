import type { Price } from '../config/settings.ts';
import type { Tokens } from '../formats/event.ts';

/** When the table below was last checked. Users see it under the rule `cost-limit`. */
export const PRICES_DATE = '2026-10-10';

const anthropic = (input: number, cacheRead = input / 10): Price => ({
  input,
  output: input * 5,
  cacheRead,
  cacheWrite: input * 1.25,
});
const openAi = (input: number, output: number, cacheWrite = input): Price => ({
  input,
  output,
  cacheRead: input / 10,
  cacheWrite,
});

/** List prices, with `-fast` for fast mode. A model that is not here has no cost, which is better than a wrong one. */
const PRICES: Record<string, Price> = {
  'claude-3-5-haiku': anthropic(0.8),
  'claude-3-5-sonnet': anthropic(3),
  'claude-3-7-sonnet': anthropic(3),
  'claude-3-opus': anthropic(15),
  'claude-fable-5': anthropic(10),
  'claude-fable-5-1': anthropic(10, 0.25),
  'claude-haiku-4-5': anthropic(1),
  'claude-opus-4': anthropic(15),
  'claude-opus-4-1': anthropic(15),
  'claude-opus-4-5': anthropic(5),
  'claude-opus-4-6': anthropic(5),
  'claude-opus-4-6-fast': anthropic(30),
  'claude-opus-4-7': anthropic(5),
  'claude-opus-4-7-fast': anthropic(30),
  'claude-opus-4-8': anthropic(5),
  'claude-opus-4-8-fast': anthropic(10),
  'claude-opus-5': anthropic(5),
  'claude-opus-5-fast': anthropic(10),
  'claude-opus-5-5': anthropic(4, 0.2),
  'claude-opus-5-5-fast': anthropic(8, 0.4),
  'claude-sonnet-4': anthropic(3),
  'claude-sonnet-4-5': anthropic(3),
  'claude-sonnet-4-6': anthropic(3),
  'claude-sonnet-5': anthropic(2),
  'claude-sonnet-5-5': anthropic(2),
  'gpt-5': openAi(1.25, 10),
  'gpt-5-codex': openAi(1.25, 10),
  'gpt-5-mini': openAi(0.25, 2),
  'gpt-5-1': openAi(1.25, 10),
  'gpt-5-1-codex': openAi(1.25, 10),
  'gpt-5-1-codex-max': openAi(1.25, 10),
  'gpt-5-1-codex-mini': openAi(0.25, 2),
  'gpt-5-2': openAi(1.75, 14),
  'gpt-5-2-codex': openAi(1.75, 14),
  'gpt-5-3-codex': openAi(1.75, 14),
  'gpt-5-4': openAi(2.5, 15),
  'gpt-5-4-mini': openAi(0.75, 4.5),
  'gpt-5-4-nano': openAi(0.2, 1.25),
  'gpt-5-5': openAi(5, 30),
  'gpt-5-6-luna': openAi(0.2, 1.2, 0.25),
  'gpt-5-6-sol': openAi(5, 30, 6.25),
  'gpt-5-6-terra': openAi(2, 12, 2.5),
};

/** Drops what a gateway or a cloud adds: `us.anthropic.claude-opus-4-1-20250805-v1:0` is `claude-opus-4-1`. */
const plainName = (model: string): string =>
  model
    .slice(model.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/^(?:\w+\.)?anthropic\./, '')
    .replace(/(?:[-@]\d{8}|-\d{4}-\d\d-\d\d|-latest)?(?:-v\d(?::\d)?)?(?:\[1m\])?(?=(?:-fast)?$)/, '')
    .replaceAll('.', '-');

export type CostOf = (model: string | undefined, tokens: Tokens, longCacheWrite?: number) => number | null;

export function createPricing(own: Record<string, Price> = {}): CostOf {
  const byModel = new Map<string, Price | undefined>();

  function priceOf(model: string): Price | undefined {
    if (!byModel.has(model)) {
      const named = [...Object.entries(own), ...Object.entries(PRICES)];
      const name = plainName(model);
      byModel.set(model, named.find(([each]) => (each in PRICES ? each : plainName(each)) === name)?.[1]);
    }
    return byModel.get(model);
  }

  return (model, { input, output, cacheRead, cacheWrite }, longCacheWrite = 0) => {
    if (input + output + cacheRead + cacheWrite === 0) return 0;
    const price = model === undefined ? undefined : priceOf(model);
    if (!price) return null;
    // Anthropic bills a write to the one-hour cache at twice the input price.
    const writes = (cacheWrite - longCacheWrite) * price.cacheWrite + longCacheWrite * price.input * 2;
    return (input * price.input + output * price.output + cacheRead * price.cacheRead + writes) / 1e6;
  };
}
