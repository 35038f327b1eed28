import { asNumber, type JsonObject } from '../../util/json.ts';
import type { Tokens } from '../event.ts';

/** Messages and session records name their counts alike. */
export function tokensOf(usage: JsonObject): Tokens | undefined {
  if (asNumber(usage.input_tokens ?? usage.output_tokens) === undefined) return undefined;
  return {
    input: asNumber(usage.input_tokens) ?? 0,
    output: asNumber(usage.output_tokens) ?? 0,
    cacheRead: asNumber(usage.cache_read_tokens) ?? 0,
    cacheWrite: asNumber(usage.cache_creation_tokens) ?? 0,
  };
}
