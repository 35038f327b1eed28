import { InputError } from '../../util/errors.ts';
import { changesOf } from '../events/changes.ts';
import { EVENT_KINDS, type Moment } from '../events/moment.ts';

/** The first and the last line, both included. Either may be left open. */
export interface LineRange {
  from?: number;
  to?: number;
}

/** Which events to show. A list matches any of its values, and all filters must match. */
export interface EventFilters {
  /** Kinds of event, or `failure`, `change` and `boundary`. */
  kind?: string[];
  /** Calls and results of the tools whose name holds one of these, in any case. */
  tool?: string[];
  /** Events whose redacted text holds this, in any case. */
  grep?: string;
  lines?: LineRange;
}

export type EventFilter = (moment: Moment, isSettled: boolean) => boolean;

/** Whether a call changed anything is known only once its result is read, so `change` lets every call pass at first. */
const TRAITS: Record<string, EventFilter> = {
  failure: ({ failure }) => failure !== undefined,
  change: (moment, isSettled) => (isSettled ? changesOf(moment).length > 0 : moment.kind === 'call'),
  boundary: ({ boundaries }) => boundaries.length > 0,
};

const KIND_FILTERS: string[] = [...EVENT_KINDS, ...Object.keys(TRAITS)];

export const isWithin = (line: number, { from = 1, to = Infinity }: LineRange = {}): boolean =>
  line >= from && line <= to;

/** Every filter but `grep`, which must wait for the masked text. Lines are those of the cycle's own source. */
export function createEventFilter(
  { kind: kinds = [], tool: tools = [], lines }: EventFilters,
  source: string,
): EventFilter {
  const unknown = kinds.find((kind) => !KIND_FILTERS.includes(kind));
  if (unknown !== undefined) throw new InputError(`"${unknown}" is no kind of event; give ${KIND_FILTERS.join(', ')}`);
  const names = tools.map((tool) => tool.toLowerCase());
  return (moment, isSettled) =>
    (!lines || (moment.source === source && isWithin(moment.line, lines))) &&
    (kinds.length === 0 || kinds.some((kind) => TRAITS[kind]?.(moment, isSettled) ?? kind === moment.kind)) &&
    (names.length === 0 || names.some((name) => (moment.call?.tool ?? moment.tool)?.toLowerCase().includes(name)));
}
