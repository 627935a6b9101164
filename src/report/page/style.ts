export const STYLE = `
:root {
  --text: #1f2328; --quiet: #59636e; --paper: #fff; --panel: #f6f8fa; --line: #d1d9e0; --link: #0b5cd5;
  --bad: #c21f2e; --failed: #7a3fc9; --open: #8a5a00; --good: #17753a;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --text: #e6edf3; --quiet: #9ea7b1; --paper: #0d1117; --panel: #161b22; --line: #363d46; --link: #6cb0ff;
    --bad: #ff8a82; --failed: #c8a2ff; --open: #e3b341; --good: #56d364;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 72rem; margin: 0 auto; padding: 1.5rem; overflow-wrap: anywhere;
  font: 15px/1.45 system-ui, sans-serif; color: var(--text); background: var(--paper);
}
h1 { margin: 0; font-size: 1.6em; }
h2 { margin: 1.5rem 0 .5rem; font-size: 1.15em; }
h3 { margin: .9rem 0 .2rem; font-size: 1em; }
p { margin: .25rem 0; }
ul { margin: 0; padding-left: 1.2rem; }
a { color: var(--link); }
code { font: .88em/1.45 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: .3rem 0 .5rem; padding: .5rem .7rem; border-radius: 6px; background: var(--panel); white-space: pre-wrap; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
.quiet, .place { color: var(--quiet); font-weight: 400; }
.place { font-size: .93em; }
.place code { color: var(--text); }
.bad { --tone: var(--bad); }
.failed { --tone: var(--failed); }
.open { --tone: var(--open); }
.good { --tone: var(--good); }
.plain { --tone: var(--quiet); }

.overview { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem 2.5rem; align-items: start; margin: 1.2rem 0; }
.figures { display: flex; flex-wrap: wrap; gap: .6rem; padding: 0; list-style: none; }
.figures li { flex: 1 1 9rem; padding: .6rem .8rem; border-radius: 8px; background: var(--panel); color: var(--quiet); }
.figures strong { display: block; font-size: 1.5em; color: var(--text); }
.chart { width: 100%; border-spacing: 0 .25rem; }
.chart caption { text-align: left; font-weight: 600; }
.chart th, .chart td:last-child { width: 1%; white-space: nowrap; font-weight: 400; text-align: left; }
.chart td:last-child { text-align: right; font-weight: 600; }
.chart td { padding-left: .7rem; }
.chart svg { display: block; width: 100%; height: 1rem; fill: var(--tone); }
.notices { margin-bottom: 1rem; padding: .2rem .8rem; border-left: 3px solid var(--line); list-style: none; color: var(--quiet); }

#controls, #controls div { display: flex; flex-wrap: wrap; gap: .5rem; }
#controls div { flex-basis: 100%; }
input, button {
  padding: .45rem .8rem; border: 1px solid var(--line); border-radius: 6px;
  font: inherit; color: inherit; background: none;
}
input { flex: 1; min-width: 0; font-size: 16px; }
button { cursor: pointer; }
button[data-category] { border-left: 4px solid var(--tone); }
button[aria-pressed="true"], button[aria-pressed="true"] .quiet { color: var(--paper); background: var(--tone); }

details { border-top: 1px solid var(--line); }
summary {
  display: grid; grid-template-columns: 1rem 11rem 1fr fit-content(36%); gap: .2rem .5rem; align-items: baseline;
  padding: .55rem .2rem; cursor: pointer;
}
summary::-webkit-details-marker { display: none; }
summary::before { content: ""; width: .4rem; height: .4rem; border: solid var(--quiet); border-width: 0 2px 2px 0; rotate: -45deg; }
[open] > summary::before { rotate: 45deg; }
summary:hover { background: var(--panel); }
.badge {
  justify-self: start; padding: 0 .6rem; border: 1px solid; border-radius: 1rem;
  font-size: .87em; font-weight: 600; color: var(--tone);
}
.counts { font-size: .9em; text-align: right; }
.body { padding: 0 0 1rem 1.7rem; }
.criteria { margin: 0; padding: 0; list-style: none; }
.criterion {
  display: grid; grid-template-columns: 10.2rem 1fr; gap: 0 .5rem;
  margin: .7rem 0; padding-left: .6rem; border-left: 3px solid var(--tone);
}
.verdict strong { color: var(--tone); }
.verdict span { display: block; font-size: .87em; }
.asked { margin-top: 0; font-weight: 600; }

@media screen and (max-width: 48rem) {
  body { padding: 1rem; }
  .overview, .criterion { grid-template-columns: 1fr; }
  summary { grid-template-columns: 1rem 1fr; }
  .name, .counts { grid-column: 2; text-align: left; }
  .verdict span { display: inline; }
  .body { padding-left: .2rem; }
}
@page { margin: 14mm; }
@media print {
  body { max-width: none; padding: 0; font-size: 9pt; }
  .on-screen, summary::before { display: none !important; }
  details::details-content { content-visibility: visible; }
  summary { grid-template-columns: 8.5rem 1fr fit-content(30%); }
  .criterion { grid-template-columns: 7.9rem 1fr; }
  .body { padding: 0 0 .5rem; }
  .figures li { flex-basis: 6rem; padding: .3rem .5rem; }
  .criterion, summary { break-inside: avoid; }
  h2, h3, summary { break-after: avoid; }
  pre, .figures li { border: 1px solid var(--line); }
  a { color: inherit; text-decoration: none; }
}
`;
