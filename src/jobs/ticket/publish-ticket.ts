import { type Brief, occasionFor, reportOn } from '../../analysis/policy/ticket-standing.ts';
import { projectOf } from '../../domain/reference.ts';
import type { Standing } from '../../domain/standing.ts';
import type { Ticket, TicketGrade } from '../../domain/ticket.ts';
import type { Tracker } from '../../domain/tracker.ts';
import { ensureComment } from '../publish/ensure-comment.ts';
import { readMarker, writeMarker } from '../publish/marker.ts';
import { type Decision, decideWrite } from '../publish/publish-rule.ts';
import { briefOf, saidOfTicket, ticketMarkerSchema } from '../publish/ticket-marker.ts';
import type { Services } from '../services.ts';

// Keeps the marker inside Jira's limit for a property.
const MOST_PULLS = 40;

// People write tickets more slowly than this. An import does not.
const ADVICE = { limit: 5, periodSeconds: 600 };

export interface TicketNews {
  ticket: Ticket;
  grade: TicketGrade;
  standings: readonly Standing[];
  /** A person asked for the comment. */
  asked: boolean;
}

function pullsOf(standings: readonly Standing[], forgotten: readonly Brief[]): Brief[] {
  return [...forgotten, ...standings.filter(({ state }) => state !== 'gone').map(briefOf)]
    .sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }))
    .slice(-MOST_PULLS);
}

async function decideFirst(
  { limits }: Services,
  { ticket, grade, asked }: TicketNews,
  pulls: Brief[],
  askForCriteria: readonly string[],
): Promise<Decision> {
  const occasion = asked ? 'asked' : occasionFor(ticket, grade, pulls, askForCriteria, Date.now());
  if (!occasion) return { write: false, reason: 'nothing-to-say' };
  const flooding =
    occasion === 'advice' && (await limits?.take([{ key: `advice:${projectOf(ticket.key)}`, ...ADVICE }]));
  return flooding ? { write: false, reason: 'bulk-edit' } : { write: true, reason: occasion };
}

/** Keeps the ticket's one comment current. Returns whether it wrote. */
export async function publishTicket(
  services: Services,
  comments: NonNullable<Tracker['comments']>,
  news: TicketNews,
): Promise<boolean> {
  const { settings, state, log } = services;
  const thread = comments.threadOf(news.ticket);
  const listed = await thread.listOurs();
  // Unsigned: only our own account can set the property, and a moved ticket keeps its comment.
  const before = listed[0] && readMarker(listed[0].marker, ticketMarkerSchema, 'Jira', '')?.data;
  // No sweep finds a merged pull request again after a loss of state, but the comment still names it.
  const forgotten = (before?.pulls ?? []).filter(({ key }) => !news.standings.some((known) => known.key === key));
  for (const { key } of forgotten) await services.enqueue('pull', key, { cause: 'follow-up' });
  const pulls = pullsOf(news.standings, forgotten);
  const report = reportOn(news.ticket, news.grade, pulls);
  const said = saidOfTicket(report);
  let decision: Decision = { write: true, reason: 'marker-unreadable' };
  if (listed.length === 0) decision = await decideFirst(services, news, pulls, comments.askForCriteria);
  else if (before) decision = decideWrite(before.said, said, settings.notifications);
  const wanted = decision.write ? { body: report, marker: writeMarker({ said, pulls }, 'Jira', '') } : null;
  await ensureComment(thread, listed, wanted);
  log.info({ ticket: news.ticket.key, ...decision }, 'Jira comment');
  await (decision.write ? state.stats.wrote('jira_comment') : state.stats.suppressed('jira_comment', decision.reason));
  return decision.write;
}
