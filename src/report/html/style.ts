export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f6f4; --panel: #fff; --inset: #f4f4f1; --line: #e1e1dc; --text: #1c1d1f; --muted: #63666c; --link: #1d5bbf;
  --error: #c4302b; --warning: #a76500; --worked: #1f7a4d; --blue: #3b6fb6; --grey: #7d8188; --spent: #b9c3d2;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #121315; --panel: #1b1d20; --inset: #141517; --line: #2f3237; --text: #e7e8ea; --muted: #9da1a8; --link: #8ab4f8;
    --error: #f4766e; --warning: #e5ac45; --worked: #58c08b; --blue: #7fa9e6; --grey: #868b93; --spent: #465163;
  }
}
.error { --tone: var(--error) } .warning { --tone: var(--warning) } .worked { --tone: var(--worked) }
.info, .read-only { --tone: var(--blue) } .idle, .unknown, .skipped { --tone: var(--grey) }

* { box-sizing: border-box; margin: 0 }
[hidden] { display: none !important }
body { background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 68rem; margin: auto; padding: 2.5rem 1.5rem 4rem }
section, footer { margin-top: 2.25rem }
h1 { display: flex; margin: .3rem 0; font-size: 1.7rem; line-height: 1.25; letter-spacing: -.015em }
h2 { margin-bottom: .7rem; font-size: 1.05rem }
h3 { display: flex; font-size: 1rem }
small, .muted { color: var(--muted); font-size: .85rem; font-weight: 400 }
h2 small { margin-left: .3rem }
a { color: var(--link); text-underline-offset: 2px }
code, samp, .evidence { font: .8rem/1.55 var(--mono) }
time, .cost, .figures { font-variant-numeric: tabular-nums }
summary { cursor: pointer }
[id] { scroll-margin-top: 4.5rem }
.symbol { display: inline-block; flex: none; width: 1.4em; color: var(--tone) }
.panel, .finding, .figures div { padding: 1rem 1.2rem; border: 1px solid var(--line); border-radius: 8px; background: var(--panel) }

.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .7rem; margin-top: 1.4rem }
.figures div { padding: .65rem 1.2rem }
.figures dd { font-size: 1.35rem; font-weight: 600 }

.chart { display: grid; grid-template-columns: auto 1fr; gap: 6px 1rem; margin-bottom: .6rem; font-size: .85rem }
.chart svg { width: 100%; overflow: visible; border-bottom: 1px solid var(--line) }
.strip { height: 22px } .plot { height: 96px }
.plot, .scale { margin-top: 1rem }
.lane { display: flex; align-items: baseline; white-space: nowrap } .lane small { margin-left: auto; padding-left: .7rem }
.scale { display: flex; flex-direction: column; justify-content: space-between; text-align: right; line-height: 1 }
.axis { display: flex; justify-content: space-between; gap: .5rem; color: var(--muted); font-size: .75rem }
rect { fill: var(--tone) } rect.spent { fill: var(--spent) } rect.wasted { fill: url(#hatch) }
svg a:hover { opacity: .65 }
line { stroke: var(--text); stroke-dasharray: 3 3 }

.finding { margin: .7rem 0; border-left: 4px solid var(--tone) }
.finding > header { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem }
.finding > header b { color: var(--tone); font-size: .9rem }
.finding > p, .evidence { margin-top: .45rem }
.evidence { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: .15rem 1rem; padding: .6rem .8rem; border-radius: 6px; background: var(--inset) }
.evidence dt { color: var(--muted) }
.more { margin-top: .5rem } .more > summary { color: var(--link) }

#filter { position: sticky; top: 0; z-index: 1; display: flex; align-items: center; gap: .6rem; padding: .5rem 0; background: var(--page) }
input, select { min-width: 0; padding: .4rem .6rem; border: 1px solid var(--line); border-radius: 6px; background: var(--panel); color: inherit; font: inherit }
input { flex: 0 1 22rem } select { flex: none } output { white-space: nowrap }
.list { padding: 0; overflow: clip }
.list > :first-child { margin-top: -1px }
.cycle { border-top: 1px solid var(--line) }
.list > div + div { content-visibility: auto; contain-intrinsic-size: auto 235rem }
.cycle > summary { display: grid; grid-template-columns: .6rem 8.5rem 11rem 8.5rem 5.5rem 1fr; gap: 0 .8rem; padding: .5rem 1rem; font-size: .9rem; outline-offset: -2px }
.cycle > summary::before { content: "›"; align-self: start; color: var(--muted); text-align: center }
.cycle[open] > summary::before { rotate: 90deg }
.cycle > summary::-webkit-details-marker { display: none }
.cycle > summary:hover, .cycle[open] > summary { background: var(--inset) }
.cycle > summary time { color: var(--muted) }
.cost { padding-right: .5rem; text-align: right; white-space: nowrap } .result { display: flex }
.cycle > div { padding: .7rem 1.2rem 1rem 2.4rem }

.course { display: grid; grid-template-columns: auto fit-content(30%) auto 1fr; column-gap: 1.2rem; margin-bottom: .7rem; padding: 0; list-style: none; font-size: .9rem }
.cycle .course { margin-top: .7rem }
.course li { position: relative; display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: baseline; margin-left: 5px; padding: .2rem 0 .2rem 1.1rem; border-left: 2px solid var(--line) }
.course li::before { content: ""; position: absolute; top: .62rem; left: -6px; width: 6px; height: 6px; border: 2px solid var(--blue); border-radius: 50%; background: var(--blue) }
.course .failed::before { border-color: var(--error); border-radius: 0; background: var(--error); rotate: 45deg }
.course .none::before { border-color: var(--line); background: var(--panel) }
.course span, .course time, .course .none { color: var(--muted) }
.course b, .course time { white-space: nowrap }
.course .none b { font-weight: 400 }

@media (max-width: 820px) {
  main { padding: 1.5rem .8rem 3rem }
  h1 { font-size: 1.3rem }
  .panel:not(.list), .finding, .cycle > div { padding: .8rem }
  .chart { column-gap: .5rem } .axis :nth-child(2) { display: none } .axis { font-size: .65rem }
  .evidence { display: block } .evidence dd + dt { margin-top: .4rem }
  .cycle > summary { grid-template-columns: .6rem 7.6rem 1fr auto; column-gap: .5rem; padding-inline: .7rem }
  .cycle > summary time { grid-area: 2 / 2; font-size: .8rem } .result { grid-area: 2 / 3 / 3 / 5 }
  .course { grid-template-columns: auto 1fr auto } .course samp { grid-column: 1 / -1 }
}
@media print { #filter { display: none } .finding { break-inside: avoid } }
`;
