import { asArray, asNumber, asObject, asString, type JsonObject } from '../../util/json.ts';
import { digest } from '../../util/text.ts';

/** Tells the records that a file holds already: compacting and resuming can append old history again. */
export function followReplays(): (record: JsonObject, time: number | null) => boolean {
  const seen = new Set<number>();
  return ({ uuid, message }, time) => {
    if (typeof uuid !== 'string') return false;
    const { content, usage } = asObject(message);
    const block = asObject(asArray(content)[0]);
    // A record that comes again with another call or a newer count is no mere replay.
    const callId = asString(block.id ?? block.tool_use_id) ?? '';
    const key = digest(uuid, digest(callId, (time ?? 0) + (asNumber(asObject(usage).output_tokens) ?? 0)));
    const before = seen.size;
    return seen.add(key).size === before;
  };
}
