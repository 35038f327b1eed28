import { BOUNDARY_NAMES, type BoundaryName, type Mark } from '../../cycle/cycle.ts';
import { BOUNDARY_LABELS } from '../../report/phrases.ts';
import { isFault } from '../../report/totals.ts';
import type { Layer } from '../../rules/rule.ts';
import { type Observed, ruleOf } from '../../rules/run.ts';
import { InputError } from '../../util/errors.ts';
import { isAt, type Moment } from '../events/moment.ts';
import { replay } from '../events/replay.ts';
import type { Focus } from '../focus.ts';
import { isWithin, type LineRange } from '../timeline/filter.ts';

/** Which lines to quote. With neither, those around the first divergent event, and those that the finding cites. */
export interface Window {
  /** A boundary, in any spelling, or a line of the file. */
  around?: BoundaryName | (string & {}) | number;
  lines?: LineRange;
}

/** Where a moment stands. `partner` is the line of a call's result, or of a result's call. */
type Spot = Pick<Moment, 'source' | 'line' | 'kind' | 'boundaries'> & { failed: boolean; partner?: number | null };

export interface Selection {
  outline: Spot[];
  /** The first divergent event, as its finding cites it. */
  divergent: Mark | undefined;
  /** Indexes into the outline, the most telling first. */
  chosen: number[];
}

const BEFORE = 4;
const AFTER = 6;
/** A divergence in these layers lies in what preflight read, and not in what the session did. */
const BEFORE_SESSION = new Set<Layer>(['preflight', 'false-positive-preflight', 'task-state']);

async function outlineOf(focus: Focus): Promise<Spot[]> {
  const outline: Spot[] = [];
  const callAt = new Map<Moment['call'], Spot>();
  await replay(focus, ({ source, line, kind, boundaries, failure, call }) => {
    const spot: Spot = { source, line, kind, boundaries, failed: failure !== undefined };
    const opener = call && callAt.get(call);
    if (opener) [opener.partner, spot.partner] = [line, opener.line];
    else if (call) callAt.set(call, spot);
    outline.push(spot);
  });
  return outline;
}

/** The fault that an excerpt is about: the cycle's worst, or else one across cycles. */
export const faultOf = ({ cycle, observed, across }: Focus): Observed | undefined =>
  [...(observed.get(cycle) ?? []), ...across].find(isFault);

/** A finding cites both sides, and the divergent one is the trigger, the failure or the claim, by its layer. */
function divergentOf(fault: Observed, cited: Mark[], outline: Spot[]): Mark | undefined {
  const having = (test: (spot: Spot) => boolean): Mark[] =>
    cited.filter((mark) => outline.some((spot) => isAt(spot, mark) && test(spot)));
  const layer = ruleOf(fault).boundary;
  if (BEFORE_SESSION.has(layer)) return cited[0];
  if (layer === 'agent-reasoning' || layer === 'runner' || layer === 'cost')
    return having(({ kind }) => kind !== 'preflight').toSorted((a, b) => b.line - a.line)[0] ?? cited[0];
  const [failure] = having(({ failed }) => failed);
  return failure ?? (layer === 'post-work' ? cited.at(-1) : having(({ kind }) => kind !== 'preflight')[0]) ?? cited[0];
}

function anchorOf(around: string | number, outline: Spot[], own: string): number {
  if (/^\d+$/.test(`${around}`)) {
    const last = outline.findLast(({ source }) => source === own)?.line ?? 0;
    if (Number(around) > last)
      throw new InputError(`there is no event at or after line ${around}; the last is on line ${last}`);
    return outline.findIndex(({ source, line }) => source === own && line >= Number(around));
  }
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const name = BOUNDARY_NAMES.find((each) => [each, BOUNDARY_LABELS[each]].map(plain).includes(plain(`${around}`)));
  if (!name) throw new InputError(`"${around}" is no line and no boundary; give ${BOUNDARY_NAMES.join(', ')}`);
  const at = outline.findIndex(({ boundaries }) => boundaries.includes(name));
  const present = outline.flatMap(({ boundaries }) => boundaries).join(', ') || 'none';
  if (at < 0) throw new InputError(`this cycle has no ${name} boundary; it has ${present}`);
  return at;
}

/** The anchor and its neighbours, the nearest first. */
const neighbours = (anchor: number): number[] =>
  Array.from({ length: BEFORE + AFTER + 1 }, (_, at) => anchor - BEFORE + at).sort(
    (a, b) => Math.abs(a - anchor) - Math.abs(b - anchor),
  );

export async function select(focus: Focus, { around, lines }: Window): Promise<Selection> {
  if (around !== undefined && lines) throw new InputError('give --around or --lines, not both');
  const own = focus.cycle.source;
  const outline = await outlineOf(focus);
  const where = (test: (spot: Spot) => boolean): number[] => outline.flatMap((spot, at) => (test(spot) ? at : []));
  const fault = faultOf(focus);
  const cited = (fault?.evidence ?? []).flatMap((mark) =>
    mark && outline.some((spot) => isAt(spot, mark)) ? mark : [],
  );
  const divergent = fault && (divergentOf(fault, cited, outline) ?? focus.cycle.boundaries.decision ?? undefined);

  if (lines) {
    const chosen = where(({ source, line }) => source === own && isWithin(line, lines));
    if (chosen.length === 0)
      throw new InputError(
        `there is no event on those lines; the last is on line ${outline.findLast(({ source }) => source === own)?.line ?? 0}`,
      );
    return { outline, divergent, chosen };
  }
  // Without a fault, the end shows best how the cycle went.
  const [anchor = outline.length - 1 - AFTER] =
    around === undefined
      ? where((spot) => divergent !== undefined && isAt(spot, divergent))
      : [anchorOf(around, outline, own)];
  const evidence = around === undefined ? where((spot) => cited.some((mark) => isAt(spot, mark))) : [];
  const ends =
    around === undefined ? [...where(({ kind }) => kind === 'preflight').slice(0, 1), outline.length - 1] : [];
  const withPartner = (at: number): number[] => {
    const spot = outline[at];
    return spot
      ? [
          at,
          ...where(
            ({ source, line, partner }) => source === spot.source && line === spot.partner && partner === spot.line,
          ),
        ]
      : [];
  };
  return {
    outline,
    divergent,
    chosen: [...new Set([anchor, ...evidence, ...neighbours(anchor), ...ends].flatMap(withPartner))],
  };
}
