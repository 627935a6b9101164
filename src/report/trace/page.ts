import { html } from 'hono/html';
import type { Trace, TracedCommit, TracedOverride, TracedTicket, UntracedCommit } from '../../domain/trace.ts';
import { type Category, countsOf, type Site, shortSha, siteOf } from '../overview.ts';
import { criteriaList } from '../page/criteria.ts';
import { anchor, type Markup, prose } from '../page/markup.ts';
import { type Entry, renderPage } from '../page/page.ts';
import { plural } from '../text.ts';
import {
  bareSubjectOf,
  byCategory,
  categoryOfTicket,
  describeOverride,
  figuresOf,
  noticesOfTrace,
  remarksOn,
  stampOfTrace,
  titleOfTrace,
} from './summary.ts';

const NO_TICKET: Category = { label: 'No ticket', tone: 'plain' };

function list(heading: string, items: (Markup | string)[]): Markup | '' {
  return items.length ? html`<h3>${heading}</h3><ul>${items.map((item) => html`<li>${item}</li>`)}</ul>` : '';
}

const overrideList = (overrides: readonly TracedOverride[]) => list('Overrides', overrides.map(describeOverride));

function commitItem(commit: TracedCommit, site: Site): Markup {
  const { sha, author, committed_at, pull, earlier } = commit;
  const when = `${committed_at.slice(0, 10)}${earlier ? ', before this range' : ''}`;
  const via = pull ? html`, ${anchor(`#${pull}`, site.pull(pull))}` : '';
  return html`${anchor(html`<code>${shortSha(sha)}</code>`, site.commit(sha))} ${bareSubjectOf(commit)}
    <span class="quiet">${author}, ${when}${via}</span>`;
}

function ticketEntry(ticket: TracedTicket, site: Site): Entry {
  const url = site.ticket(ticket);
  const commits = ticket.commits.map((commit) => commitItem(commit, site));
  return {
    category: categoryOfTicket(ticket),
    key: ticket.key,
    title: ticket.withheld_by ? 'Its words are withheld' : ticket.title,
    counts: countsOf(ticket),
    body: html`${remarksOn(ticket).map((remark) => html`<p>${prose(remark)}</p>`)}
      ${criteriaList(ticket.criteria, site)}
      ${overrideList(ticket.overrides)}
      ${list('Commits', commits)}
      ${url ? html`<p class="on-screen">${anchor(`Open ${ticket.key}`, url)}</p>` : ''}`,
  };
}

function commitEntry(commit: UntracedCommit, site: Site): Entry {
  const more = commit.files_changed - commit.paths.length;
  const files = commit.paths.map((path) => html`<code>${path}</code>`);
  return {
    category: NO_TICKET,
    key: shortSha(commit.sha),
    title: commit.subject,
    counts: `${commit.author} · ${plural(commit.files_changed, 'file')}`,
    body: html`<p>${commitItem(commit, site)}</p>
      ${overrideList(commit.overrides)}
      ${list('Files', more ? [...files, `and ${more} more`] : files)}`,
  };
}

export function traceAsPage(trace: Trace): string {
  const site = siteOf(trace.url, trace.to.sha);
  const tickets = byCategory(trace).flatMap((group) => group.tickets.map((ticket) => ticketEntry(ticket, site)));
  const commits = trace.untraced.map((commit) => commitEntry(commit, site));
  return renderPage({
    title: titleOfTrace(trace),
    subtitle: stampOfTrace(trace),
    figures: figuresOf(trace),
    notices: noticesOfTrace(trace),
    sections: [
      { heading: 'Tickets', charted: true, entries: tickets },
      { heading: 'Commits that name no ticket', charted: false, entries: commits },
    ],
  });
}
