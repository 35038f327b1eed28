import { createHash } from 'node:crypto';
import { tokenCount } from '../../cycle/usage.ts';
import { count, dollars, number, percent } from '../../util/words.ts';
import { cost, describeProblem, describeTotals, describeUnknown, joined, roughly } from '../figures.ts';
import { divergenceOf, verdictOn } from '../overview.ts';
import { allClear, batchFacts, findingsOn, shortId, titleOf } from '../phrases.ts';
import type { CycleReport, Report } from '../report.ts';
import { isFault, standingsOf } from '../standing.ts';
import { chartSection } from './chart.ts';
import { cycleCourse, cyclesSection } from './cycle.ts';
import { findingsSection } from './findings.ts';
import { type Content, html } from './markup.ts';
import { createLinks, findingCard, type Links, symbol } from './parts.ts';
import { SCRIPT } from './script.ts';
import { STYLE } from './style.ts';

const MOST_PROBLEMS = 200;

interface Page {
  title: string;
  body: Content;
}

function cyclePage(cycle: CycleReport, report: Report, links: Links): Page {
  const findings = findingsOn(cycle, report);
  const fault = findings.find(isFault);
  const tone = fault?.severity ?? (cycle.outcome === 'error' ? 'error' : 'worked');
  const verdict = fault?.title ?? allClear(cycle);
  const cards = findings.map((finding) => findingCard(finding, links));
  return {
    title: `Cycle ${shortId(cycle.id)}: ${verdict}`,
    body: html`
      <p class="muted">${titleOf(cycle)}</p>
      <h1>${symbol(tone)}${verdict}</h1>
      ${cards.length > 0 && html`<section id="findings"><h2>Findings</h2>${cards}</section>`}
      <section><h2>Boundaries</h2><div class="panel">${cycleCourse(cycle)}</div></section>
      ${gapsSection(report)}`,
  };
}

function figures({ totals: { usage, wastedUsd, toolCalls } }: Report): Content {
  const share = usage.costUsd && wastedUsd ? html` <small>${percent(wastedUsd / usage.costUsd)}</small>` : '';
  const all: [string, Content][] = [
    ['tool calls', toolCalls > 0 && number(toolCalls)],
    ['tokens', tokenCount(usage) > 0 && roughly(tokenCount(usage))],
    ['spent', cost(usage)],
    ['wasted', usage.costUsd !== null && [dollars(wastedUsd), share]],
  ];
  return html`<dl class="figures">${all.map(([name, value]) => value && html`<div><dt class="muted">${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function batchPage(report: Report, links: Links): Page {
  const standings = standingsOf(report);
  const verdict = verdictOn(report, standings);
  const first = divergenceOf(report);
  return {
    title: verdict.text,
    body: html`
      <p class="muted">${joined(count(standings.length, 'cycle'), batchFacts(report))}</p>
      <h1>${symbol(verdict.outcome)}${verdict.text}</h1>
      ${first && html`<p>First divergent cycle: ${links.toCycle(first.id)} (${first.facts})</p>`}
      ${standings.length > 0 && [figures(report), chartSection(report, standings, links)]}
      ${gapsSection(report)}
      ${findingsSection(report, links)}
      ${standings.length > 0 && cyclesSection(standings, links)}
      <footer class="muted">${describeTotals(report).map((line) => html`<p>${line}</p>`)}</footer>`,
  };
}

/** The page may be all that its reader gets, so it says what standard error would. */
function gapsSection({ problems, notes, unknownRecords }: Report): Content {
  const unread = problems.slice(0, MOST_PROBLEMS).map(describeProblem);
  const more = problems.length > unread.length ? [count(problems.length - unread.length, 'more problem')] : [];
  const lines = [...unread, ...more, describeUnknown(unknownRecords) ?? [], ...notes].flat();
  const summary = problems.length
    ? `${count(problems.length, 'part')} of the input could not be read`
    : 'Notes on the input';
  return (
    lines.length > 0 &&
    html`<details class="more"><summary>${summary}</summary>${lines.map((line) => html`<p class="muted">${line}</p>`)}</details>`
  );
}

const allowed = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** One file that needs no other. Its policy lets nothing load, and nothing run but its own style and script. */
export function renderHtml(report: Report): string[] {
  const links = createLinks(report);
  const [only, another] = report.cycles;
  const { title, body } = only && !another ? cyclePage(only, report, links) : batchPage(report, links);
  const policy = `default-src 'none'; style-src ${allowed(STYLE)}; script-src ${allowed(SCRIPT)}; img-src data:; base-uri 'none'; form-action 'none'`;
  const page = html`
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <link rel="icon" href="data:,">
        <title>${title} · cycle-inspect</title>
        <style>${{ markup: STYLE }}</style>
      </head>
      <body><main>${body}</main><script>${{ markup: SCRIPT }}</script></body>
    </html>`;
  return ['<!doctype html>\n', page.markup, '\n'].flat();
}
