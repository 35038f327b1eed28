import { asArray, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import type { Event, Tokens } from '../event.ts';
import type { Sink } from '../format.ts';

/** A second model that the API consults on the agent's behalf. Its tokens are not in the message's own counts. */
const ADVISOR = { id: 'advisor', copy: true };

const asCount = (value: unknown): number => Math.max(asNumber(value) ?? 0, 0);

export function readTokens(usage: JsonObject): Tokens {
  return {
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheRead: asCount(usage.cache_read_input_tokens),
    cacheWrite: asCount(usage.cache_creation_input_tokens),
  };
}

export function readUsage(
  sink: Sink,
  message: JsonObject,
  { line, time, subAgent }: Pick<Event, 'line' | 'time' | 'subAgent'>,
): void {
  const usage = asObject(message.usage);
  const messageId = asString(message.id);
  sink.emit({
    kind: 'usage',
    line,
    time,
    subAgent,
    messageId,
    model: usage.speed === 'fast' ? `${message.model}-fast` : asString(message.model),
    tokens: readTokens(usage),
    longCacheWrite: asNumber(asObject(usage.cache_creation).ephemeral_1h_input_tokens),
    partial: !message.stop_reason,
  });
  for (const [index, each] of asArray(usage.iterations).entries()) {
    const turn = asObject(each);
    if (turn.type !== 'advisor_message') continue;
    const advice = { messageId: `${messageId} ${index}`, model: asString(turn.model), tokens: readTokens(turn) };
    sink.emit({ kind: 'usage', line, time, subAgent: ADVISOR, ...advice });
  }
}
