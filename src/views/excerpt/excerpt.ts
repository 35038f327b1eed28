import type { Cycle, Mark } from '../../cycle/cycle.ts';
import type { Decision } from '../../formats/event.ts';
import { type Analysis, analyse, type Options } from '../../pipeline/analysis.ts';
import { createScreen } from '../../pipeline/screen.ts';
import { toBoundary } from '../../report/build.ts';
import type { Boundary } from '../../report/report.ts';
import { isFault } from '../../report/standing.ts';
import type { Observed } from '../../rules/run.ts';
import { isAt } from '../events/moment.ts';
import { expectedDecision } from '../expected.ts';
import { type CycleView, type Focus, findingsIn, focusOn, viewOf } from '../focus.ts';
import { type Fixture, fixtureOf } from '../preflight/fixture.ts';
import { readRemarks } from '../preflight/remarks.ts';
import { screened } from '../screened.ts';
import { createTicketFilter, forSharing } from '../tickets.ts';
import { proposalFor } from './proposals.ts';
import { pick, type QuotedEvent, quote, RESULT_LEFT_OUT } from './quote.ts';
import { type Selection, select, type Window } from './select.ts';

export interface ExcerptOptions extends Options, Window {
  /** False leaves out what tools returned. */
  results?: boolean;
  /** The change to propose. By default, the usual one for the finding. */
  propose?: string;
  /** Adds the record for a change of behaviour. */
  regression?: boolean;
}

/** A bug report on one cycle. It is redacted, and says nothing of other tickets. */
export interface Excerpt extends CycleView {
  observed: Decision | null;
  expected: Decision | null;
  firstDivergentEvent: Boundary | null;
  /** `suggested` marks one that the tool chose. */
  proposal: { text: string; suggested: boolean } | null;
  events: QuotedEvent[];
  /** How many events the cycle has, and how many of them were asked for. */
  eventCount: { all: number; asked: number };
  /** The user named the lines, so their texts stay as long as there is room. */
  byLines: boolean;
  /** `fixture` is null where the cycle had no preflight. `sessionStarted` is null where the input does not tell. */
  regression: { fixture: Fixture | null; sessionStarted: boolean | null; proof: Boundary | null } | null;
}

/** The focus with no word of a tool's result in its findings and boundaries. */
function withoutResults(focus: Focus, { outline }: Selection): Focus {
  const results = new Set(outline.flatMap(({ kind, source, line }) => (kind === 'result' ? `${line} ${source}` : [])));
  const isResult = ({ source, line }: Mark): boolean => results.has(`${line} ${source}`);
  const blank = <Cited extends Mark | null | undefined>(mark: Cited): Cited =>
    mark && isResult(mark) ? { ...mark, text: RESULT_LEFT_OUT } : mark;
  const blankAll = (finding: Observed): Observed => ({ ...finding, evidence: finding.evidence.map(blank) });
  const boundaries = Object.fromEntries(
    Object.entries(focus.cycle.boundaries).map(([name, mark]) => [name, blank(mark)]),
  );
  const cycle = { ...focus.cycle, boundaries: boundaries as Cycle['boundaries'] };
  return {
    ...focus,
    observed: new Map([[cycle, focus.observed.get(focus.cycle)?.map(blankAll) ?? []]]),
    // The outline does not tell which lines of other cycles are results.
    across: focus.across.map((finding) => ({
      ...finding,
      evidence: finding.evidence.map(blank).filter((mark) => mark && cycle.sources.includes(mark.source)),
    })),
  };
}

export async function excerptOf(analysis: Analysis, options: ExcerptOptions): Promise<Excerpt> {
  const { results = true, propose, regression } = options;
  const focus = await focusOn(analysis);
  const { cycle } = focus;
  const selection = await select(focus, options);
  const { outline, chosen, divergent } = selection;
  const picked = await pick(focus, chosen);
  const remarks = regression && cycle.scripts.length > 0 ? await readRemarks(focus) : undefined;
  const isWithheld = !results && divergent && outline.some((spot) => spot.kind === 'result' && isAt(spot, divergent));
  const told = results ? focus : withoutResults(focus, selection);
  const proof =
    (cycle.hasTranscript && (cycle.boundaries.working ?? cycle.boundaries.toolCall)) || cycle.boundaries.decision;

  return screened([focus], await createScreen(focus, new Map()), (screen) => {
    const tickets = createTicketFilter(focus, screen);
    const sharing = forSharing(screen, tickets);
    const view = viewOf(told, sharing);
    const fault = findingsIn(view).find(isFault);
    const suggestion = fault ? { text: proposalFor(fault), suggested: true } : null;
    return {
      ...view,
      observed: cycle.decision,
      expected: expectedDecision(focus),
      firstDivergentEvent: toBoundary(isWithheld ? { ...divergent, text: RESULT_LEFT_OUT } : divergent, cycle, sharing),
      proposal: propose?.trim() ? { text: screen.line(propose), suggested: false } : suggestion,
      events: picked.map((moment) => quote(moment, cycle, screen, tickets, results)),
      eventCount: { all: outline.length, asked: chosen.length },
      byLines: options.lines !== undefined,
      regression: regression
        ? {
            fixture: remarks ? fixtureOf(focus, remarks, screen) : null,
            sessionStarted: cycle.hasTranscript || (cycle.decision && cycle.decision === 'start'),
            proof: toBoundary(proof, cycle, sharing),
          }
        : null,
    };
  });
}

/** A bug report on one cycle: of several, the first that diverged. Throws InputError if the inputs hold none. */
export const excerpt = (inputs: string[], options: ExcerptOptions = {}): Promise<Excerpt> =>
  analyse(inputs, options, (analysis) => excerptOf(analysis, options));
