import { number } from '../../util/words.ts';
import { findingName, place, SYMBOLS, shortId } from '../phrases.ts';
import type { Evidence, Finding, Report } from '../report.ts';
import { isFault } from '../standing.ts';
import { type Content, html, type Markup } from './markup.ts';

const MOST_LINKS = 6;

/** Anchors are numbered, so that no text of an input is ever part of a link. */
export interface Links {
  anchorOf(id: string): string | undefined;
  toCycle(id: string): Content;
  findingAnchor(finding: Finding): string;
}

export function createLinks({ cycles, findings }: Report): Links {
  const anchors = new Map(cycles.map(({ id }, at) => [id, `c${at + 1}`]));
  // A finding is copied when its lines are located, but its list of cycles is not.
  const numbers = new Map(findings.map((finding, at) => [finding.cycles, at + 1]));
  return {
    anchorOf: (id) => anchors.get(id),
    toCycle: (id) => (anchors.has(id) ? html`<a href="#${anchors.get(id)}">${shortId(id)}</a>` : shortId(id)),
    findingAnchor: ({ cycles: concerned }) => (numbers.has(concerned) ? `f${numbers.get(concerned)}` : ''),
  };
}

export const symbol = (of: keyof typeof SYMBOLS): Markup =>
  html`<span class="symbol ${of}" role="img" aria-label="${of}">${SYMBOLS[of]}</span>`;

export const inChunks = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

export const separated = (parts: Content[], by: string): Content[] =>
  parts.filter(Boolean).map((part, at) => [at > 0 && by, part]);

export function cycleLinks(ids: string[], links: Links): Content {
  const more = ids.length > MOST_LINKS && ` and ${number(ids.length - MOST_LINKS)} more`;
  return [ids.length === 1 ? 'cycle ' : 'cycles ', separated(ids.slice(0, MOST_LINKS).map(links.toCycle), ', '), more];
}

const evidenceList = (evidence: Evidence[]): Content =>
  evidence.length > 0 &&
  html`<dl class="evidence">${evidence.map((each) => html`<dt>${place(each)}</dt><dd>${each.text}</dd>`)}</dl>`;

/** `badge` stands beside the title, and `rest` under the evidence. */
export function findingCard(
  finding: Finding,
  links: Links,
  { badge, scope, rest }: Record<string, Content> = {},
): Markup {
  const anchor = links.findingAnchor(finding);
  const confidence = finding.confidence !== 'high' && `${finding.confidence} confidence`;
  const facts = [html`<code>${findingName(finding)}</code>`, `layer: ${finding.boundary}`, confidence, scope];
  return html`
    <article class="finding ${finding.severity}"${anchor && html` id="${anchor}"`}>
      <header><h3>${symbol(finding.severity)}${finding.title}</h3>${badge && html`<b>${badge}</b>`}</header>
      <p>${finding.message}</p>
      ${isFault(finding) && html`<p><strong>First check:</strong> ${finding.firstCheck}</p>`}
      ${evidenceList(finding.evidence)}
      <p class="muted">${separated(facts, ' · ')}</p>
      ${rest}
    </article>`;
}
