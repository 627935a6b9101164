import { redactRow } from '../analysis/policy/privacy.ts';
import type { Ticket } from '../domain/ticket.ts';
import type { ShownTicket } from '../domain/trace.ts';
import type { Audience, Tracker } from '../domain/tracker.ts';

/** Leaves out what a report's readers may not see. Without an audience, it is for the person who ran the command. */
export function shownTo<T extends ShownTicket>(
  audience: Audience | null,
  trackers: readonly Tracker[],
  ticket: Ticket | null,
  shown: T,
): T {
  const tracker = trackers.find(({ name }) => name === ticket?.source);
  const setting = audience && ticket && tracker?.withheldBy(ticket, audience);
  if (!setting) return shown;
  // Some trackers put a ticket's title into its address.
  return { ...shown, title: '', url: null, criteria: shown.criteria.map(redactRow), withheld_by: setting };
}
