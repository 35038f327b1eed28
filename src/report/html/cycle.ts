import { BOUNDARY_NAMES } from '../../cycle/cycle.ts';
import { groupBy } from '../../util/group.ts';
import { minuteOf, number } from '../../util/words.ts';
import { cost, cycleCounts } from '../figures.ts';
import { BOUNDARY_LABELS, clock, place, shortId, titleOf } from '../phrases.ts';
import type { CycleReport } from '../report.ts';
import { createLabeller } from '../runs.ts';
import { OUTCOMES, type Standing, spentOn } from '../standing.ts';
import { type Content, html, type Markup } from './markup.ts';
import { findingCard, inChunks, type Links, separated, symbol } from './parts.ts';

/** A browser lays out only the groups that are in sight. */
const ROWS_IN_GROUP = 100;

/** The path of a cycle from its preflight to its last update, and what it used. */
export function cycleCourse(cycle: CycleReport): Markup {
  const steps = BOUNDARY_NAMES.map((name) => {
    const mark = cycle.boundaries[name];
    if (!mark) return html`<li class="none"><b>${BOUNDARY_LABELS[name]}</b><span>none</span></li>`;
    const failed = (name === 'failure' || name === 'externalFailure') && html` class="failed"`;
    return html`<li${failed}><b>${BOUNDARY_LABELS[name]}</b><span>${place(mark)}</span><time>${clock(mark.time)}</time><samp>${mark.summary}</samp></li>`;
  });
  const facts = [...cycleCounts(cycle), `read from ${cycle.sources.join(', ')}`];
  return html`<ol class="course">${steps}</ol>${facts.map((line) => html`<p class="muted">${line}</p>`)}`;
}

function cycleRow({ cycle, outcome, faults }: Standing, label: string | null, links: Links): Markup {
  const rules = [...new Set(faults.map(({ rule }) => rule))].join(', ');
  const across = faults.flatMap((finding) =>
    finding.cycles ? html`<a href="#${links.findingAnchor(finding)}">${finding.title}</a>` : [],
  );
  return html`
    <details class="cycle" id="${links.anchorOf(cycle.id)}" data-outcome="${outcome}">
      <summary>
        <b>${shortId(cycle.id)}</b>
        <span>${label}</span>
        <time>${cycle.startedAt && minuteOf(cycle.startedAt)}</time>
        <span class="cost">${cost(spentOn([cycle]))}</span>
        <span class="result">${symbol(outcome)}${rules || outcome}</span>
      </summary>
      <div>
        <p class="muted">${titleOf(cycle)}</p>
        ${cycle.findings.map((finding) => findingCard(finding, links))}
        ${across.length > 0 && html`<p>Across cycles: ${separated(across, ' · ')}</p>`}
        ${cycleCourse(cycle)}
      </div>
    </details>`;
}

export function cyclesSection(standings: Standing[], links: Links): Content {
  const labelOf = createLabeller(standings.map(({ cycle }) => cycle));
  const byOutcome = groupBy(standings, ({ outcome }) => outcome);
  const rows = standings.map((standing) => cycleRow(standing, labelOf(standing.cycle), links));
  const options = OUTCOMES.flatMap((outcome) => {
    const like = byOutcome.get(outcome);
    return like ? html`<option value="${outcome}">${outcome} (${number(like.length)})</option>` : [];
  });
  return html`
    <section id="cycles">
      <h2>Cycles <small>in time order, UTC</small></h2>
      <div id="filter" hidden>
        <input type="search" placeholder="Task, cycle, rule or any text" aria-label="Filter by text">
        <select aria-label="Filter by outcome"><option value="">any outcome</option>${options}</select>
        <output class="muted"></output>
      </div>
      <div class="panel list">${inChunks(rows, ROWS_IN_GROUP).map((group) => html`<div>${group}</div>`)}</div>
    </section>`;
}
