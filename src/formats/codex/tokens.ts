import { asNumber, asObject } from '../../util/json.ts';
import type { Tokens } from '../event.ts';

/** Codex counts cached tokens inside `input_tokens`. */
export function tokensOf(value: unknown): Tokens {
  const usage = asObject(value);
  const cacheRead = asNumber(usage.cached_input_tokens) ?? 0;
  const cacheWrite = asNumber(usage.cache_write_input_tokens) ?? 0;
  const input = Math.max(0, (asNumber(usage.input_tokens) ?? 0) - cacheRead - cacheWrite);
  return { input, output: asNumber(usage.output_tokens) ?? 0, cacheRead, cacheWrite };
}
