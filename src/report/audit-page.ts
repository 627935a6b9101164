import { html } from 'hono/html';
import type { Audit, AuditedPull } from '../domain/audit.ts';
import { HOLDS, titleOfAudit } from './audit.ts';
import { type Category, countsOf, siteOf, withheldNotices } from './overview.ts';
import { criteriaList } from './page/criteria.ts';
import { anchor, prose } from './page/markup.ts';
import { type Entry, renderPage } from './page/page.ts';

const PULL_CATEGORIES = {
  gaps: { label: 'Stopped by gaps', tone: 'bad' },
  review: { label: 'Waits for a person', tone: 'open' },
  ticket: { label: 'Stopped by its ticket', tone: 'open' },
  'no-ticket': { label: 'Stopped: no ticket', tone: 'open' },
  failed: { label: 'Could not be tried', tone: 'failed' },
  passed: { label: 'Would pass', tone: 'good' },
  skipped: { label: 'Skipped', tone: 'plain' },
} satisfies Record<string, Category>;

function categoryOfPull({ error, skipped, stopped }: AuditedPull): keyof typeof PULL_CATEGORIES {
  if (error) return 'failed';
  if (!stopped) return skipped ? 'skipped' : 'passed';
  const { cause } = stopped;
  if (cause === 'no-ticket') return cause;
  if (cause === 'no-criteria' || cause === 'unreadable') return 'ticket';
  return ['contradicted', 'gaps', 'low-score'].includes(cause) ? 'gaps' : 'review';
}

function pullEntry(pull: AuditedPull, url: string | null): Entry {
  const { number, title, merged_at, error, stopped, results, head_sha } = pull;
  const site = siteOf(url, head_sha);
  const why = stopped && `Enforce mode stops pull requests that ${HOLDS[stopped.cause].join('. ')}`;
  const tickets = results.map(
    (ticket) => html`<h3>${anchor(ticket.key, ticket.url)} ${ticket.title}</h3>
      ${ticket.error ? html`<p>${prose(ticket.error)}</p>` : criteriaList(ticket.criteria, site)}`,
  );
  return {
    category: PULL_CATEGORIES[categoryOfPull(pull)],
    key: `#${number}`,
    title,
    counts: results.map((ticket) => [ticket.key, countsOf(ticket)].filter(Boolean).join(': ')).join('; '),
    body: html`<p>${anchor(`#${number}`, site.pull(number))} was merged on ${merged_at.slice(0, 10)}. ${prose(error ?? why ?? '')}</p>${tickets}`,
  };
}

export function auditAsPage(audit: Audit, url: string | null): string {
  const { pulls, totals } = audit;
  const sorted = Object.keys(PULL_CATEGORIES).flatMap((name) => pulls.filter((pull) => categoryOfPull(pull) === name));
  return renderPage({
    title: titleOfAudit(audit),
    subtitle: 'What enforce mode would have said. Tickets were read as they are today, and no command was counted.',
    figures: [
      { value: `${totals.stopped} of ${totals.tried}`, label: 'would have been stopped' },
      { value: `${totals.with_ticket} of ${totals.tried}`, label: 'link a ticket' },
      { value: `${totals.with_criteria} of ${totals.with_ticket}`, label: 'of those state criteria' },
    ],
    notices: [...audit.notices, ...withheldNotices(pulls.flatMap(({ results }) => results))],
    sections: [{ heading: 'Pull requests', charted: true, entries: sorted.map((pull) => pullEntry(pull, url)) }],
  });
}
