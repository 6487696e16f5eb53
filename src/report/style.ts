/** The colors and typefaces that the reports and the workbench share. */
export const THEME = `
:root {
  color-scheme: light dark;
  --paper: #fbfaf7; --card: #ffffff; --ink: #24221f; --soft: #67635c; --line: #e3dfd6; --wash: #f3f0e9;
  --accent: #a8213a; --alarm: #fdf1d3; --alarm-edge: #d99a12;
  --sans: system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif;
  --serif: "Iowan Old Style", Charter, "Palatino Linotype", Georgia, "Liberation Serif", serif;
  --mono: ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #161618; --card: #1e1e21; --ink: #e9e6e0; --soft: #a5a199; --line: #35353a; --wash: #27272b;
    --accent: #f08497; --alarm: #382d12;
  }
}
`;

/** The style sheet of every page. Charts take their ink from it, through `currentColor`. */
export const STYLE = `
* { box-sizing: border-box; }
html { background: var(--paper); scroll-padding-top: 5rem; -webkit-text-size-adjust: 100%; }
body {
  max-width: 68rem; margin: 0 auto; padding: 1.5rem clamp(1rem, 4vw, 2rem) 5rem;
  color: var(--ink); font: 1rem/1.5 var(--sans); overflow-wrap: break-word;
}
a { color: var(--accent); }
h1, h2, .headline { font-family: var(--serif); line-height: 1.15; }
h1 { margin: .3rem 0; font-size: clamp(1.5rem, 4vw, 2.1rem); letter-spacing: -.01em; }
h2 { margin: 3.25rem 0 1rem; font-size: 1.75rem; }
h3 { margin: 2.25rem 0 .5rem; font: 700 1.25rem var(--serif); }
p, ul { max-width: 48rem; margin: .6rem 0; }
ul { padding-left: 1.15rem; }
li { margin: .2rem 0; }
code { font: .86em var(--mono); overflow-wrap: anywhere; }
code.lines { white-space: pre-wrap; }
small { display: block; color: var(--soft); font-size: .75rem; font-weight: 400; }

header { padding-bottom: .8rem; border-bottom: 2px solid var(--ink); }
.brand {
  display: flex; gap: .45rem; align-items: center; margin: 0;
  color: var(--accent); font-size: .78rem; font-weight: 700; letter-spacing: .12em; text-transform: uppercase;
}
.brand img { width: 1.05rem; }
.byline { max-width: none; margin: 0; color: var(--soft); font-size: .9rem; }
.byline span { display: inline-block; }
.byline span:not(:last-child)::after { content: "\\a0\\a0·\\a0"; }
.headline { max-width: none; margin: 1.1rem 0 .5rem; font-size: clamp(1.25rem, 3vw, 1.7rem); color: var(--accent); }
.headline.long { font-size: clamp(1rem, 2.2vw, 1.35rem); line-height: 1.2; }
h1.long { font-size: clamp(1.05rem, 2.6vw, 1.6rem); }
.answer { max-width: none; margin: .4rem 0; }
.note { color: var(--soft); font-size: .85rem; }
.warning {
  max-width: none; margin: .75rem 0; padding: .6rem 1rem;
  border-left: 4px solid var(--alarm-edge); background: var(--alarm);
}

nav {
  position: sticky; top: 0; z-index: 2; display: flex; flex-wrap: wrap; gap: 0 1.1rem; margin-top: 2.5rem; padding: .35rem 0;
  border-block: 1px solid var(--line); background: var(--paper);
}
nav a { padding: .3rem 0; color: var(--soft); font-size: .86rem; text-decoration: none; white-space: nowrap; }
nav a:hover { color: var(--accent); }

.table { margin: 1.5rem 0 .75rem; min-width: 0; }
.caption { margin: 0 0 .25rem; font-weight: 600; }
.scroll {
  overflow-x: auto;
  background:
    linear-gradient(to left, var(--paper) 40%, transparent) right / 3rem 100% no-repeat local,
    linear-gradient(to left, #8886, transparent) right / .9rem 100% no-repeat scroll;
}
table { width: 100%; border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { padding: .5rem .7rem; border-bottom: 1px solid var(--line); text-align: right; vertical-align: baseline; }
td { white-space: nowrap; }
.stacks td { white-space: normal; }
thead th { border-color: var(--soft); color: var(--soft); font-size: .8rem; font-weight: 600; vertical-align: bottom; }
thead th:not(:first-child) { max-width: 11rem; }
th:first-child, .left { text-align: left; white-space: normal; }
th:first-child { min-width: 7rem; max-width: 20rem; padding-left: 0; }
tr > :last-child { padding-right: 0; }
tbody th { font-weight: 600; }
.unseen { color: var(--soft); font: .8rem var(--sans); white-space: normal; }
.change { font-weight: 600; }
small b { color: var(--ink); font-size: .8rem; }
.margin { white-space: nowrap; display: inline-block; min-width: 2.6rem; padding-left: .25rem; color: var(--soft); font-size: .7rem; text-align: left; }

.grid { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)); gap: 1rem; margin: 1rem 0; }
.grid > .chart, .grid > .card { min-width: 0; margin: 0; }
.grid > .chart:last-child:nth-child(odd) { grid-column: 1 / -1; }
.chart, .card { margin: 1rem 0; padding: 1rem 1.15rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.card h2 { margin: 0; font-size: 1.3rem; }
.card h2 a { text-decoration: none; }
td ul, td li { margin: 0; padding: 0; list-style: none; }
.chart { display: none; grid-template: auto auto 1fr / minmax(0, 1fr) auto; gap: 0 .5rem; }
.scripted .chart { display: grid; }
figcaption { display: contents; }
figcaption b { line-height: 1.3; }
figcaption span { grid-area: 2 / 1 / auto / -1; margin: .1rem 0 .8rem; color: var(--soft); font-size: .82rem; line-height: 1.35; }
.plot, .readout, .figures { grid-column: 1 / -1; min-width: 0; }
.readout { position: sticky; bottom: 0; max-width: none; margin: .4rem 0 0; padding: .4rem .6rem; background: var(--wash); font-size: .85rem; }
.readout:empty { display: none; }
.figures .table { margin: .75rem 0 0; }
.figures .scroll, .figures th:first-child { background: var(--card) padding-box; }
.figures th:first-child { position: sticky; left: 0; min-width: 0; }
.plot:empty { min-height: 14rem; }
.plot.vega-embed, .plot svg { display: block; max-width: 100%; height: auto; }
@media screen {
  .plot .wide { display: block; overflow-x: auto; }
  .plot .wide svg { max-width: none; }
}
.save { white-space: nowrap; }
.save button {
  margin-left: .25rem; padding: .25rem .4rem; border: 1px solid var(--line); border-radius: 4px;
  background: none; color: var(--soft); font: 600 .68rem var(--sans); cursor: pointer;
}
.save button:hover { border-color: var(--accent); color: var(--accent); }
#vg-tooltip-element {
  max-width: 20rem; padding: .4rem .6rem; border-color: var(--line); background: var(--card);
  color: var(--ink); font: .8rem/1.4 var(--sans); white-space: pre-line;
}

.controls { display: none; flex-wrap: wrap; gap: .6rem 1rem; margin: .75rem 0 0; }
.scripted .controls { display: flex; }
.scripted .panel:not(.chosen), .scripted .unscripted { display: none; }
.layout:not([hidden]) { display: contents; }
label { max-width: 100%; }
label span { display: block; color: var(--soft); font-size: .78rem; font-weight: 600; }
select {
  width: 100%; min-width: 8rem; max-width: 28rem; padding: .4rem .5rem; border: 1px solid var(--soft); border-radius: 6px;
  background: var(--card); color: inherit; font: .92rem var(--sans); text-overflow: ellipsis;
}
details { margin: .75rem 0; }
details > .table { margin-top: .5rem; }
summary { color: var(--accent); font-size: .92rem; cursor: pointer; }
dl { display: grid; grid-template-columns: 9rem minmax(0, 46rem); gap: .45rem 1rem; margin: 1rem 0; font-size: .94rem; }
dt { color: var(--soft); }
dd, dd ul, dd li:first-child { margin: 0; }
.tiles { grid-template-columns: repeat(auto-fit, minmax(7.75rem, 1fr)); gap: 1rem; margin: 1.5rem 0 .75rem; }
.tiles div { padding-top: .5rem; border-top: 1px solid var(--soft); }
.tiles dt { font-size: .8rem; font-weight: 600; }
.tiles dd { font-size: 1.6rem; line-height: 1.3; }
.command {
  margin: .6rem 0; padding: .6rem .8rem; border-radius: 6px; background: var(--wash);
  font-size: .92rem; white-space: pre-wrap; user-select: all;
}

.told { max-height: min(34rem, 70vh); overflow-y: auto; font-size: .86rem; }
.told p { max-width: none; margin: .1rem 0 .1rem 1rem; }
dd .command { margin: 0; }
.told .heading { margin: .9rem 0 .2rem; border-bottom: 1px solid var(--line); font: 700 1.05rem var(--serif); }
.told p:first-child { margin-top: 0; }
.told .turn { margin: .4rem 0 0; font-weight: 600; }
.told .roll, .told .change, .told .remark { color: var(--soft); font-weight: 400; }
.told .roll { font-family: var(--mono); font-size: .78rem; }
.told .event { color: var(--accent); }
.told .outcome { margin: .5rem 0 0; font-weight: 700; }

@media screen and (max-width: 40rem) {
  body { padding-top: 1.25rem; }
  #answer { display: flex; flex-direction: column; }
  #answer > .headline, #answer > .short { order: -2; }
  #answer > .chart:first-of-type { order: -1; }
  nav { position: static; }
  .chart, .card { padding: .8rem .7rem; }
  figcaption b { grid-column: 1 / -1; }
  .save { grid-area: 4 / 1 / auto / -1; margin-top: .4rem; text-align: right; }
  .save button { padding: .4rem .6rem; }
  #answer .chart.long .plot { grid-row: 1; }
  #answer .chart.long figcaption b { grid-row: 2; margin-top: .6rem; font-size: .9rem; }
  #answer .chart.long figcaption span { grid-row: 3; }
  th, td { padding-inline: .45rem; }
  table { font-size: .84rem; }
  td small { white-space: normal; }
  th:first-child { min-width: 4.5rem; max-width: 9rem; }
  .stacks thead { display: none; }
  .stacks table, .stacks tbody { display: block; }
  .stacks tr {
    display: grid; grid-template-columns: repeat(auto-fill, minmax(6.6rem, 1fr)); gap: .4rem .6rem;
    padding: .6rem 0; border-top: 1px solid var(--line);
  }
  .stacks th, .stacks td { min-width: 0; max-width: none; padding: 0; border: 0; text-align: left; white-space: normal; }
  .stacks td { align-self: end; }
  .stacks th, .stacks .left { grid-column: 1 / -1; }
  .stacks td::before { content: attr(data-heading); display: block; color: var(--soft); font-size: .7rem; }
  .margin { min-width: 0; }
  dl:not(.tiles) { display: block; }
  dd { margin-bottom: .6rem; }
}
@media print {
  :root { --paper: #ffffff; font-size: 10pt; color-scheme: light; }
  body { max-width: none; padding: 0; print-color-adjust: exact; }
  nav, .save, .readout, .scripted .controls, details:not([open]), .told .roll { display: none; }
  h2, h3, h2 + .note, .caption { break-after: avoid; }
  h2 { margin-top: 2rem; }
  .chart, tr, .warning, .note { break-inside: avoid; }
  .chart:has(.figures table) { break-inside: auto; }
  .scroll { overflow: visible; background: none; }
  table { font-size: .78rem; }
  th, td { padding: .3rem .35rem; white-space: normal; }
  summary { break-after: avoid; }
  thead th, th:first-child, .left { overflow-wrap: anywhere; }
  thead th { font-size: .72rem; }
  th:first-child { min-width: 5.5rem; }
  .margin { min-width: 2.1rem; font-size: .6rem; }
  .scripted .unscripted { display: block; margin: .5rem 0; color: var(--soft); font: 600 .85rem var(--sans); }
  .told { max-height: none; overflow: visible; columns: 2; }
}
`;
