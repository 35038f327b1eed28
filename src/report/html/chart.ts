import { groupBy } from '../../util/group.ts';
import { count, dollars, minuteOf, number } from '../../util/words.ts';
import { joined } from '../figures.ts';
import { shortId } from '../phrases.ts';
import type { Outcome, Report } from '../report.ts';
import { OUTCOMES, type Standing, spentOn } from '../standing.ts';
import { type Content, html, type Markup } from './markup.ts';
import { inChunks, type Links, symbol } from './parts.ts';

/** More cycles than this share a column with their neighbours. */
const MOST_COLUMNS = 100;
/** One cycle among fifty must still be seen. */
const LEAST_HEIGHT = 0.2;

const percentage = (share: number): string => `${Math.round(share * 1e4) / 100}%`;
const wastedIn = (column: Standing[]): number => column.reduce((sum, { cycle }) => sum + cycle.wastedUsd, 0);
const spentIn = (column: Standing[]): number => spentOn(column.map(({ cycle }) => cycle)).costUsd ?? 0;

function nameOf([first, ...others]: Standing[]): string {
  const { id = '', startedAt, task } = first?.cycle ?? {};
  const which = others.length ? `${count(others.length + 1, 'cycle')} from ${shortId(id)}` : joined(shortId(id), task);
  return joined(which, startedAt && minuteOf(startedAt));
}

function axis(standings: Standing[]): Markup {
  const times = standings.flatMap(({ cycle }) => cycle.startedAt ?? []);
  // Cycles without a time stand last, where a time would be a guess.
  const isTimed = times.length === standings.length;
  const middle = isTimed && times.length > 4 && times[times.length >> 1];
  const ticks = [times[0], middle, isTimed && times.at(-1)].map((time) => (time ? minuteOf(time) : ''));
  if (!isTimed && times.length > 0) ticks[2] = `${number(standings.length - times.length)} without a time`;
  return html`<span></span><div class="axis">${ticks.map((tick) => html`<time>${tick}</time>`)}</div>`;
}

/** A lane an outcome, so that place tells them apart as well as colour, and the cost under them on the same axis. */
export function chartSection({ firstDivergent }: Report, standings: Standing[], links: Links): Content {
  const size = Math.ceil(standings.length / MOST_COLUMNS);
  const columns = inChunks(standings, size);
  const gap = Math.min(0.2 / columns.length, 0.006);
  const bar = (at: number, height: number, kind: string): Markup =>
    html`<rect class="${kind}" x="${percentage(at / columns.length + gap / 2)}" y="${percentage(1 - height)}" width="${percentage(1 / columns.length - gap)}" height="${percentage(height)}" rx="1.5"/>`;
  const linked = (to: Standing | undefined, title: string, bars: Content): Markup =>
    html`<a href="#${links.anchorOf(to?.cycle.id ?? '')}" tabindex="-1"><title>${title}</title>${bars}</a>`;
  const divergentAt = standings.findIndex(({ cycle }) => cycle.id === firstDivergent);
  const x = percentage(Math.floor(divergentAt / size) / columns.length);
  const marker = divergentAt >= 0 && html`<line x1="${x}" x2="${x}" y1="-4" y2="120%"/>`;

  function lane(outcome: Outcome, total: number): Markup {
    const bars = columns.map((column, at) => {
      const like = column.filter((standing) => standing.outcome === outcome);
      const title = joined(nameOf(column), size > 1 ? `${like.length} ${outcome}` : outcome);
      return (
        like.length > 0 && linked(like[0], title, bar(at, Math.max(like.length / column.length, LEAST_HEIGHT), outcome))
      );
    });
    return html`<span class="lane">${symbol(outcome)}${outcome} <small>${number(total)}</small></span><svg class="strip" role="img" aria-label="${outcome}: ${count(total, 'cycle')}">${bars}${marker}</svg>`;
  }

  function costPlot(): Content {
    const top = Math.max(...columns.map(spentIn));
    const bars = columns.map((column, at) => {
      const [spent, wasted] = [spentIn(column), Math.min(wastedIn(column), spentIn(column))];
      const title = joined(nameOf(column), dollars(spent), wasted && `${dollars(wasted)} wasted`);
      const parts = [bar(at, Math.max(spent / top, 0.01), 'spent'), wasted > 0 && bar(at, wasted / top, 'wasted')];
      return spent > 0 && linked(column[0], title, parts);
    });
    const hatch = html`<pattern id="hatch" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect class="error" width="2.2" height="4"/></pattern>`;
    return (
      top > 0 &&
      html`<span class="scale"><small>${dollars(top)}</small>cost<small>$0</small></span><svg class="plot" role="img" aria-label="Cost, up to ${dollars(top)} a column">${hatch}${bars}</svg>`
    );
  }

  const byOutcome = groupBy(standings, ({ outcome }) => outcome);
  const legend = joined(
    `A column is ${size > 1 ? count(size, 'cycle') : 'a cycle'}`,
    divergentAt >= 0 && 'the dashed line marks the first divergent one',
    wastedIn(standings) > 0 && 'hatched cost was wasted',
  );
  return html`
    <section id="chart">
      <h2>Over time</h2>
      <div class="panel">
        <div class="chart">
          ${OUTCOMES.map((outcome) => byOutcome.has(outcome) && lane(outcome, byOutcome.get(outcome)?.length ?? 0))}
          ${costPlot()}${axis(standings)}
        </div>
        <p class="muted">${legend}</p>
      </div>
    </section>`;
}
