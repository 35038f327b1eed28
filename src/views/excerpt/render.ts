import { document } from '../../report/markdown/escape.ts';
import { asJson } from '../../report/render.ts';
import type { Finding } from '../../report/report.ts';
import { isFault } from '../../report/standing.ts';
import { createLook } from '../../report/text/layout.ts';
import { InputError } from '../../util/errors.ts';
import { shorten } from '../../util/printable.ts';
import { number } from '../../util/words.ts';
import type { Excerpt } from './excerpt.ts';
import { excerptBlocks } from './markdown.ts';
import { abbreviate, type QuotedEvent } from './quote.ts';

export type ExcerptFormat = 'markdown' | 'json';

/** The most that the body of a GitHub issue holds. */
const ISSUE_LENGTH = 65_536;

/** How long an event's text may be, from the roomiest draft on. */
const TEXT_LENGTHS = [1500, 600, 200];
const LENGTHS_BY_LINES = [Infinity, 6000, ...TEXT_LENGTHS];

/** The payload is the evidence for most faults, and a result that went well is mostly a file that was read. */
function shareOf({ kind, failure }: QuotedEvent, byLines: boolean): number {
  if (kind === 'preflight') return 3;
  return kind === 'result' && !failure && !byLines ? 0.3 : 1;
}

interface Draft {
  excerpt: Excerpt;
  withBoundaries: boolean;
}

function withEvents(excerpt: Excerpt, length: number, most = Infinity): Excerpt {
  const kept = excerpt.events.filter(({ rank }) => rank < most);
  const events = kept.map((event) => ({
    ...event,
    text: abbreviate(event.text, length * shareOf(event, excerpt.byLines)),
  }));
  return { ...excerpt, events };
}

function withFindings(excerpt: Excerpt, most: number, mostEvidence: number): Excerpt {
  const few = (findings: Finding[], room: number): Finding[] =>
    findings
      .filter(isFault)
      .slice(0, room)
      .map((each) => ({ ...each, evidence: each.evidence.slice(0, mostEvidence) }));
  const findings = few(excerpt.cycle.findings, most);
  return {
    ...excerpt,
    cycle: { ...excerpt.cycle, findings },
    acrossCycles: few(excerpt.acrossCycles, most - findings.length),
  };
}

/** Ever shorter drafts. Long texts go first, then further findings and the farthest events, and the fields last. */
function* draftsOf(whole: Excerpt): Generator<Draft> {
  for (const length of whole.byLines ? LENGTHS_BY_LINES : TEXT_LENGTHS)
    yield { excerpt: withEvents(whole, length), withBoundaries: true };
  const least = TEXT_LENGTHS.at(-1) as number;
  const few = withFindings(whole, 3, 6);
  for (let most = whole.events.length; most > 0; most = Math.floor(most * 0.8))
    yield { excerpt: withEvents(most > 3 ? few : withFindings(few, 1, 4), least, most), withBoundaries: false };
  const bare = withEvents(withFindings(whole, 1, 3), least, 0);
  yield { excerpt: bare, withBoundaries: false };
  const proposal = bare.proposal && { ...bare.proposal, text: shorten(bare.proposal.text, least) };
  yield { excerpt: { ...withFindings(bare, 1, 0), proposal }, withBoundaries: false };
}

/** The whole blocks that fit, or the whole lines of the fields. A fence or a code span is never cut open. */
function leading([title = '', fields = '', ...rest]: string[], maxChars: number): string {
  const pieces = [
    `${title}\n`,
    ...fields.split('\n').map((line, at) => `${at ? '' : '\n'}${line}\n`),
    ...rest.map((block) => `\n${block}\n`),
  ];
  let text = '';
  for (const piece of pieces) {
    if (text.length + piece.length > maxChars) break;
    text += piece;
  }
  return text.replace(/\n### .*\n$/, '') || title.slice(0, maxChars);
}

/** The excerpt in at most `maxChars` characters. JSON that cannot be made to fit is an InputError. */
export async function renderExcerpt(
  whole: Excerpt,
  format: ExcerptFormat = 'markdown',
  { maxChars = ISSUE_LENGTH }: { maxChars?: number } = {},
): Promise<string> {
  const look = await createLook({});
  let blocks: string[] = [];
  let shortenedTo: number | undefined;
  for (const { excerpt, withBoundaries } of draftsOf(whole)) {
    if (format === 'markdown') blocks = excerptBlocks(excerpt, { look, withBoundaries, shortenedTo });
    const text = format === 'markdown' ? document(blocks) : asJson(excerpt);
    if (text.length <= maxChars) return text;
    shortenedTo = maxChars;
  }
  if (format === 'json')
    throw new InputError(`the JSON does not fit in ${number(maxChars)} characters; raise --max-chars`);
  return leading(blocks, maxChars);
}
