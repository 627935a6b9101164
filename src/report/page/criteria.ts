import { html } from 'hono/html';
import { isMet } from '../../analysis/score.ts';
import { isGap } from '../../domain/outcome.ts';
import type { TracedRow } from '../../domain/trace.ts';
import type { Evidence, RelatedTest, Status } from '../../domain/verdict.ts';
import { fileAndLineOf, placesOf, type Site, shortSha, statusWordsOf, type Tone } from '../overview.ts';
import { ORIGIN_WORDS, STRENGTH_WORDS } from '../wording.ts';
import { anchor, type Markup, prose } from './markup.ts';

function toneOf(status: Status): Tone {
  if (status === 'waived') return 'plain';
  if (isGap(status)) return 'bad';
  return isMet(status) ? 'good' : 'open';
}

const quietly = (words: string | null): Markup | '' => (words ? html` <span class="quiet">${words}</span>` : '');

function citation(place: Evidence, site: Site): Markup {
  const { symbol, excerpt, side, commit_sha } = place;
  const when = side === 'base' ? '(deleted)' : commit_sha && `(as of ${shortSha(commit_sha)})`;
  const named = symbol ? html`<code>${symbol}</code> in ` : '';
  return html`<p class="place">${named}${anchor(fileAndLineOf(place), site.lines(place))} ${when}</p>
    ${excerpt?.length ? html`<pre><code>${excerpt.join('\n')}</code></pre>` : ''}`;
}

function testLine({ name, path, result, hollow }: RelatedTest, site: Site): Markup {
  const notes = [result, hollow && 'proves nothing'].filter(Boolean).join(', and ');
  return html`<p class="place">Test “${name}” in ${anchor(path, site.file(path))} <strong>${notes}</strong></p>`;
}

function item(row: TracedRow, site: Site): Markup {
  const labels = [row.ref !== `#${row.number}` && row.ref, ORIGIN_WORDS[row.origin]].filter(Boolean).join(', ');
  const strength = row.strength && STRENGTH_WORDS[row.strength];
  const isListed = ({ path, symbol }: Evidence): boolean =>
    row.tests.some((test) => test.path === path && symbol?.endsWith(test.name));
  const places = placesOf(row).filter((place) => place.excerpt || !isListed(place));
  return html`<li class="criterion ${toneOf(row.status)}">
    <div class="verdict"><strong>${statusWordsOf(row)}</strong>${quietly(strength)}</div>
    <div>
      <p class="asked">${row.number}. ${row.text || 'Withheld'}${quietly(labels)}</p>
      ${row.reason && html`<p>${prose(row.reason)}</p>`}
      ${places.map((place) => citation(place, site))}
      ${row.tests.map((test) => testLine(test, site))}
    </div>
  </li>`;
}

/** A ticket's rows, each with its code and its tests. */
export function criteriaList(rows: readonly TracedRow[], site: Site): Markup {
  return rows.length ? html`<ol class="criteria">${rows.map((row) => item(row, site))}</ol>` : html``;
}
