import { LEFT_OUT, START_MARKER, TICKET_REMARK } from './grammar.ts';
import { parsePayload } from './parse.ts';
import { payloadStart } from './prompt.ts';

/** The scripts' joined texts without the blocks of tickets other than `keep`. Every script's status still shows. */
export function payloadFor(payload: string, keep: string[]): string {
  const { lines, owners } = parsePayload(payload, null);
  const kept = lines.flatMap((line, at) => {
    const { script, item } = owners[at] ?? {};
    if (item && !keep.includes(item.key)) {
      if (owners[at - 1]?.item !== item) return [`${line.startsWith(' ') ? '  ' : ''}${LEFT_OUT}`];
      return START_MARKER.test(line) ? [line] : [];
    }
    if (item || script?.kind === 'custom' || !TICKET_REMARK.test(line)) return [line];
    const named = line.match(/\b[A-Z][A-Z\d]+-\d+\b/g) ?? [];
    return [named.every((key) => keep.includes(key)) ? line : LEFT_OUT];
  });
  return kept.length === lines.length && kept.every((line, at) => line === lines[at]) ? payload : kept.join('\n');
}

/** A prompt without other tickets' blocks. `keep` comes from `ticketsOf(cycle)`. Any other text comes back as it is. */
export function withoutOtherTickets(text: string, keep: string[]): string {
  const start = payloadStart(text);
  return start < 0 ? text : text.slice(0, start) + payloadFor(text.slice(start), keep);
}
