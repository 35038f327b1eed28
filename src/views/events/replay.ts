import { BOUNDARY_NAMES, type BoundaryName, type Cycle, type Mark, type RunnerFact } from '../../cycle/cycle.ts';
import { isStatusReport } from '../../cycle/work.ts';
import { lacksZone } from '../../join/zone.ts';
import { streamCycles, type Watcher } from '../../pipeline/read-cycles.ts';
import type { Focus } from '../focus.ts';
import { isAt, type Moment } from './moment.ts';
import { createTranslator, gistOf } from './translate.ts';

/** One line can hold several events, and these tell which of them a boundary means. */
const MEANS: Record<BoundaryName, (moment: Moment, mark: Mark, cycle: Cycle) => boolean> = {
  preflight: ({ kind, detail }) => kind === 'preflight' || detail === 'script',
  decision: ({ kind, detail }, mark, { runner }) =>
    runner.some((fact) => fact.kind === 'decision' && isAt(fact, mark))
      ? detail === 'decision'
      : kind === 'preflight' || detail === 'script',
  working: ({ call, detail }) => (call ? isStatusReport(call) : detail === 'status'),
  toolCall: ({ call }) => call !== undefined && !isStatusReport(call),
  failure: ({ failure }) => failure !== undefined,
  externalFailure: ({ failure }) => failure?.external === true,
  finalUpdate: ({ call }, mark) => call !== undefined && mark.text.endsWith(call.text),
};

function createBoundaryMarker(cycle: Cycle): (moment: Moment) => Moment {
  const unmet = new Set(BOUNDARY_NAMES);
  return (moment) => {
    for (const name of unmet) {
      const mark = cycle.boundaries[name];
      if (!mark || !isAt(mark, moment) || !MEANS[name](moment, mark, cycle)) continue;
      moment.boundaries.push(name);
      unmet.delete(name);
    }
    return moment;
  };
}

/** A runner's clock may count whole seconds, so its verdict stands last whatever its time. */
const dueAt = ({ kind, detail, time }: Moment): number =>
  kind === 'end' || detail === 'recorded' ? Number.MAX_VALUE : (time ?? 0);

/** What the cycle's other sources tell, in time order. */
function fromOtherSources(cycle: Cycle): Moment[] {
  const { source: own, runner, payloadAt, finalMessage, ending, toolCalls, boundaries } = cycle;
  const retellsCall = (fact: RunnerFact): boolean =>
    toolCalls > 0 && (fact.kind === 'heartbeat' || (fact.kind === 'status' && boundaries.working?.source === own));
  const moment = (mark: Mark | null | undefined, kind: Moment['kind'], detail?: string, gist?: string): Moment[] =>
    mark && mark.source !== own
      ? [{ source: mark.source, line: mark.line, time: mark.time, text: mark.text, kind, detail, gist, boundaries: [] }]
      : [];
  return [
    ...runner.flatMap((fact) => (retellsCall(fact) ? [] : moment(fact, 'runner', fact.kind, gistOf(fact)))),
    ...moment(payloadAt, 'preflight'),
    ...moment(finalMessage, 'message'),
    ...moment(ending?.mark, 'end', ending?.reason),
  ].sort((a, b) => dueAt(a) - dueAt(b));
}

/**
 * Reads the cycle again and gives its moments in order, with whole texts, a chunk's worth at a time. What a call
 * changed, and whether a failure was recovered, is settled in the moments only once the reading ends.
 */
export async function* streamMoments({ cycle, sources, settings }: Focus): AsyncGenerator<Moment[]> {
  const source = sources.find(({ name }) => name === cycle.source);
  const translator = createTranslator(cycle);
  const withBoundaries = createBoundaryMarker(cycle);
  const others = fromOtherSources(cycle).reverse();
  const moments: Moment[] = [];
  const catchUp = (time: number): void => {
    for (let next = others.at(-1); next && dueAt(next) <= time; next = others.at(-1)) {
      others.pop();
      moments.push(withBoundaries(next));
    }
  };
  // A log has no zone. The cycle's facts were moved to UTC, and its first one tells by how much.
  const [firstFact] = lacksZone(cycle) ? cycle.runner : [];
  let offset = 0;

  const watch: Watcher = (event, call, part) => {
    const moment = part === cycle.part ? translator.translate(event, call) : undefined;
    if (!moment) return;
    if (firstFact?.time && moment.time && isAt(firstFact, moment)) offset = firstFact.time - moment.time;
    if (moment.time !== null) moment.time += offset;
    catchUp(moment.time ?? 0);
    moments.push(withBoundaries(moment));
  };
  if (source) for await (const _ of streamCycles(source, settings, watch)) yield moments.splice(0);
  catchUp(Infinity);
  translator.finish();
  yield moments;
}

export async function replay(focus: Focus, visit: (moment: Moment) => void): Promise<void> {
  for await (const moments of streamMoments(focus)) for (const moment of moments) visit(moment);
}
