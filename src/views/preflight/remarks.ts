import { payloadOf } from '../../cycle/launch.ts';
import { streamCycles } from '../../pipeline/read-cycles.ts';
import { BUCKET } from '../../preflight/grammar.ts';
import type { Script } from '../../preflight/model.ts';
import { type Payload, parsePayload } from '../../preflight/parse.ts';
import { drain } from '../../util/drain.ts';
import type { Focus } from '../focus.ts';

/** The scripts' joined texts, which a cycle does not keep. */
async function readPayload({ cycle, sources, settings }: Focus): Promise<string | undefined> {
  const { payloadAt } = cycle;
  const source = sources.find(({ name }) => name === payloadAt?.source);
  if (!source) return undefined;
  // A list of rows can stand on one line.
  const byPart = new Map<number, string>();
  const reading = streamCycles(source, settings, (event, _, part) => {
    const text = event.line === payloadAt?.line && !byPart.has(part) ? payloadOf(event) : undefined;
    if (text !== undefined) byPart.set(part, text);
  });
  if (source.name === cycle.source) {
    // It opens a transcript, so the rest need not be read.
    for await (const _ of reading) if (byPart.has(cycle.part)) break;
    return byPart.get(cycle.part);
  }
  const { cycles } = await drain(reading);
  const own = cycles.find(({ cycleId, payloadAt: at }) => at !== null && cycleId === cycle.cycleId);
  return byPart.size === 1 ? [...byPart.values()][0] : byPart.get(own?.part ?? -1);
}

/** The lines of these scripts that belong to no item and head no bucket. */
function remarksIn({ lines, owners }: Payload, isWanted: (script: Script) => boolean): string {
  const own = lines.filter((line, at) => {
    const { script, item } = owners[at] ?? {};
    const isBucket = script?.kind !== 'custom' && (line === '' || BUCKET.test(line));
    return script && isWanted(script) && !item && !isBucket;
  });
  return own.join('\n').trim();
}

/** What each script printed besides its items, not yet redacted. Of a team's own script, that is everything. */
export async function readRemarks(focus: Focus): Promise<Map<Script, string>> {
  const { scripts, runner, decision } = focus.cycle;
  const payload = parsePayload((await readPayload(focus)) ?? '', decision);
  const unpaired = new Set(payload.scripts);
  function remarksOf(script: Script): string {
    const twin = [...unpaired].find(({ text }) => text === script.text);
    if (twin && unpaired.delete(twin)) return remarksIn(payload, (each) => each === twin);
    const stated = runner.findLast((fact) => fact.kind === 'script' && fact.name === script.name);
    const content = stated?.kind === 'script' && script.status !== 'error' ? stated.content : undefined;
    if (content) return remarksIn(parsePayload(content, script.status), () => true);
    return script.status === 'error' ? script.text : '';
  }
  return new Map(scripts.map((script) => [script, remarksOf(script)]));
}
