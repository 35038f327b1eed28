import { cost, cycleCounts, joined } from '../../report/figures.ts';
import { code, fenced, prose } from '../../report/markdown/escape.ts';
import { boundaryTable, findingBlocks } from '../../report/markdown/report.ts';
import { allClear, clock, elapsed, place } from '../../report/phrases.ts';
import type { Boundary, Finding } from '../../report/report.ts';
import { isFault } from '../../report/standing.ts';
import type { Look } from '../../report/text/layout.ts';
import { fileName } from '../../util/text.ts';
import { count, dollars, number } from '../../util/words.ts';
import { eventLines, gutterOf } from '../events/lines.ts';
import { findingsIn } from '../focus.ts';
import type { Excerpt } from './excerpt.ts';

type Block = string | false | null | undefined;

const UNKNOWN = 'not in the input';
const TO_FILL = '_to be filled in_';

/** Values must be Markdown already. */
const fields = (rows: Record<string, string | null | undefined>): string =>
  Object.entries(rows)
    .map(([label, value]) => `- **${label}:** ${value || UNKNOWN}`)
    .join('\n');

const cite = (mark: Boundary): string =>
  `${prose(place(mark))}${mark.time ? ` at ${clock(mark.time)}` : ''}${mark.summary && `: ${code(mark.summary)}`}`;

function expectation({ observed, expected, cycle }: Excerpt, fault: Finding | undefined): string {
  if (!expected) return observed === 'error' ? 'start or skip, with no error' : UNKNOWN;
  if (expected !== observed) return expected === 'skip' ? 'skip, and no session' : 'start, and a session';
  if (cycle.preflight?.scripts.some(({ status }) => status === 'error'))
    return 'one made from the results of all scripts, with no error';
  const isLater = fault && cycle.preflight && !fault.boundary.includes('preflight');
  return `${expected}, as observed${isLater ? '; the fault came after the decision' : ''}`;
}

function summary(excerpt: Excerpt): Block[] {
  const { cycle, observed, firstDivergentEvent: first, proposal } = excerpt;
  const fault = findingsIn(excerpt).find(isFault);
  const scripts = cycle.boundaries.preflight ? `; scripts: ${cycle.boundaries.preflight.summary}` : '';
  const pulls = cycle.pullRequests.map((pull) => `${cycle.repository ?? 'PR '}#${pull}`);
  const started = cycle.startedAt && `${cycle.startedAt.slice(0, 10)} ${clock(cycle.startedAt)} UTC`;
  return [
    `## ${fault?.title ?? allClear(cycle)}`,
    fields({
      Cycle: `${code(cycle.id)}${fileName(cycle.source) === cycle.id ? '' : ` in ${code(fileName(cycle.source))}`}`,
      Time: started && joined(started, elapsed(cycle), cost(cycle.usage)),
      Instance: code(cycle.instance ?? ''),
      'Task or PR': [cycle.task, ...(pulls.length ? pulls : [cycle.repository])]
        .flatMap((each) => (each ? code(each) : []))
        .join(', '),
      'Observed decision': observed && prose(observed + scripts),
      'Expected decision': expectation(excerpt, fault),
      'First divergent event': first ? cite(first) : 'none found',
      'Proposed change': proposal
        ? `${prose(proposal.text)}${proposal.suggested ? ' _(suggested by the tool)_' : ''}`
        : 'none',
    }),
  ];
}

function findings(excerpt: Excerpt): Block[] {
  return findingsIn(excerpt)
    .filter(isFault)
    .flatMap((finding, at) => {
      const { cycles, wastedUsd } = finding;
      const scope = joined(cycles && count(cycles.length, 'cycle'), wastedUsd && `${dollars(wastedUsd)} wasted`);
      const [title, ...rest] = findingBlocks(finding, scope);
      // The first finding's title heads the whole report.
      return [at === 0 ? '### What happened' : title, ...rest];
    });
}

function transcript({ events, eventCount }: Excerpt, look: Look): Block[] {
  if (events.length === 0) return [];
  const gutter = gutterOf(events, look);
  const gap = (amount: number): string[] =>
    amount > 0 ? [`${'⋮'.padStart(gutter.place)}  ${count(amount, 'event')}`] : [];
  const lines = events.flatMap((event, at) => [
    ...gap(event.index - (events[at - 1]?.index ?? -1) - 1),
    eventLines(event, events[at - 1], { gutter, look, full: true }),
  ]);
  return ['### Transcript', fenced([...lines, ...gap(eventCount.all - (events.at(-1)?.index ?? 0) - 1)].join('\n'))];
}

function regression(excerpt: Excerpt): Block[] {
  if (!excerpt.regression) return [];
  const { cycle, expected } = excerpt;
  const { fixture, sessionStarted, proof } = excerpt.regression;
  const session = sessionStarted
    ? `A session started and made ${count(cycle.toolCalls, 'tool call')}`
    : 'No session started';
  const result = fixture ? fixture.expected : expected;
  const outcome = result === 'skip' ? 'and no agent session starts' : 'and an agent session starts';
  return [
    '### Regression record',
    fields({
      'Source fixture and cycle': `${fixture ? 'the JSON below, from' : code(fileName(cycle.source))} cycle ${code(cycle.id)}`,
      'Preflight script or workflow': fixture?.script ? code(fixture.script) : 'the input shows no preflight',
      'Expected protocol result': result
        ? `${code(`status == "${result}"`)}, ${outcome}`
        : 'one JSON object, whose status is start or skip',
      'Proof of session start': sessionStarted === null ? null : `${session}${proof ? `; ${cite(proof)}` : ''}`,
      'Focused test command and result': TO_FILL,
      'Broader verification command and result': TO_FILL,
    }),
    fixture && fenced(JSON.stringify(fixture, null, 2), 'json'),
  ];
}

export interface Extras {
  look: Look;
  withBoundaries: boolean;
  /** The limit that it was shortened for. */
  shortenedTo?: number;
}

export function excerptBlocks(excerpt: Excerpt, { look, withBoundaries, shortenedTo }: Extras): string[] {
  const { cycle, problems, events, eventCount } = excerpt;
  const isShort = shortenedTo !== undefined || events.length < eventCount.asked;
  const counts = cycleCounts(cycle).map((line) => `- ${prose(line)}`);
  const unread = problems.filter(({ source }) => cycle.sources.includes(source)).length;
  const footer = [
    'Made by cycle-inspect.',
    unread > 0 && `${count(unread, 'part')} of the input could not be read.`,
    isShort && `Shortened${shortenedTo ? ` to fit ${number(shortenedTo)} characters` : ''}.`,
  ];
  const blocks: Block[] = [
    ...summary(excerpt),
    ...findings(excerpt),
    ...regression(excerpt),
    ...transcript(excerpt, look),
    ...(withBoundaries ? ['### Boundaries', boundaryTable(cycle), counts.join('\n')] : []),
    `<sub>${footer.filter(Boolean).join(' ')}</sub>`,
  ];
  return blocks.flatMap((block) => block || []);
}
