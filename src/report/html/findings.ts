import { count, dollars, number } from '../../util/words.ts';
import { createLocator, type Headline, headlinesOf } from '../headlines.ts';
import type { Finding, Report } from '../report.ts';
import { isFault } from '../standing.ts';
import { type Content, html } from './markup.ts';
import { cycleLinks, findingCard, type Links } from './parts.ts';

/** The rest are a click away, so that the cycles stay within reach. */
const OPEN_HEADLINES = 4;

const folded = (summary: string, cards: Content[]): Content =>
  cards.length > 0 && html`<details class="more"><summary>${summary}</summary>${cards}</details>`;

export function findingsSection(report: Report, links: Links): Content {
  const card = (
    finding: Finding,
    { cycles = [], wastedUsd }: Pick<Finding, 'cycles' | 'wastedUsd'> = finding,
    rest?: Content,
  ): Content =>
    findingCard(finding, links, {
      badge: Boolean(wastedUsd) && `${dollars(wastedUsd ?? 0)} wasted`,
      scope: cycleLinks(cycles, links),
      rest,
    });
  const headlineCard = (headline: Headline): Content => {
    const others = headline.others.map((other) => card(other));
    return card(headline.finding, headline, folded(`${number(others.length)} more like it`, others));
  };
  const located = createLocator(report);
  const notes = report.findings.filter((finding) => !isFault(finding)).map((finding) => card(located(finding)));
  const cards = headlinesOf(report).map(headlineCard);
  const rest = cards.slice(OPEN_HEADLINES);
  return (
    cards.length + notes.length > 0 &&
    html`
      <section id="findings">
        <h2>Findings <small>the costliest first</small></h2>
        ${cards.slice(0, OPEN_HEADLINES)}
        ${folded(count(rest.length, 'more finding'), rest)}
        ${folded(count(notes.length, 'note'), notes)}
      </section>`
  );
}
