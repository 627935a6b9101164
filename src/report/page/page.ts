import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import type { Category } from '../overview.ts';
import { visible } from '../text.ts';
import { type Markup, prose } from './markup.ts';
import { SCRIPT } from './script.ts';
import { STYLE } from './style.ts';

/** A row that opens. */
export interface Entry {
  category: Category;
  key: string;
  title: string;
  counts: string;
  body: Markup;
}

export interface ReportPage {
  title: string;
  subtitle: string;
  figures: { value: string; label: string }[];
  notices: string[];
  /** The chart and the filters list categories in the order in which they first appear here. */
  sections: { heading: string; charted: boolean; entries: Entry[] }[];
}

const hashSource = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** Nothing loads, and nothing runs or applies but the page's own script and style. */
const POLICY = `default-src 'none'; script-src ${hashSource(SCRIPT)}; style-src ${hashSource(STYLE)}; base-uri 'none'; form-action 'none'`;

function countsByCategory(entries: readonly Entry[]): [Category, number][] {
  const counts = new Map<Category, number>();
  for (const { category } of entries) counts.set(category, (counts.get(category) ?? 0) + 1);
  return [...counts];
}

function chart({ heading, entries }: ReportPage['sections'][number]): Markup {
  const counts = countsByCategory(entries);
  const most = Math.max(...counts.map(([, count]) => count));
  const bars = counts.map(
    ([{ label, tone }, count]) => html`<tr class="${tone}"><th scope="row">${label}</th>
      <td><svg aria-hidden="true"><rect width="${((100 * count) / most).toFixed(1)}%" height="100%" rx="3"></rect></svg></td>
      <td>${count}</td></tr>`,
  );
  return html`<table class="chart"><caption>${heading} by outcome</caption>${bars}</table>`;
}

/** Hidden until the script runs, since the page must also read well where a viewer blocks scripts. */
function controls(entries: readonly Entry[]): Markup {
  const filters = countsByCategory(entries).map(
    ([
      { label, tone },
      count,
    ]) => html`<button type="button" class="${tone}" aria-pressed="false" data-category="${label}">
      ${label} <span class="quiet">${count}</span></button>`,
  );
  return html`<div id="controls" class="on-screen" role="search" hidden>
    <input id="search" type="search" aria-label="Search" placeholder="Search text, code and people">
    <button type="button" id="open-all">Open all</button>
    <div role="group" aria-label="Filter by outcome">${filters}</div>
  </div>
  <p id="shown" class="quiet" role="status"></p>`;
}

function entry({ category: { label, tone }, key, title, counts, body }: Entry): Markup {
  return html`<details data-category="${label}">
    <summary>
      <span class="badge ${tone}">${label}</span>
      <span class="name"><strong>${key}</strong> ${title}</span>
      <span class="counts quiet">${counts}</span>
    </summary>
    <div class="body">${body}</div>
  </details>`;
}

/** One file that needs no network. */
export function renderPage({ title, subtitle, figures, notices, sections: all }: ReportPage): string {
  const sections = all.filter(({ entries }) => entries.length > 0);
  const page = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<header><h1>${title}</h1><p class="quiet">${subtitle}</p></header>
<main>
  <div class="overview">
    <ul class="figures">${figures.map(({ value, label }) => html`<li><strong>${value}</strong> ${label}</li>`)}</ul>
    ${sections.filter(({ charted }) => charted).map(chart)}
  </div>
  ${notices.length ? html`<ul class="notices">${notices.map((notice) => html`<li>${prose(notice)}</li>`)}</ul>` : ''}
  ${controls(sections.flatMap(({ entries }) => entries))}
  ${sections.map(({ heading, entries }) => html`<section><h2>${heading}</h2>${entries.map(entry)}</section>`)}
  ${sections.length ? '' : html`<p>There is nothing to show.</p>`}
</main>
<script>${raw(SCRIPT)}</script>
</body>
</html>`;
  // Escaping leaves control characters, and those that reorder the text around them.
  return String(page).split('\n').map(visible).join('\n');
}
