import { basename } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { fetchTicket } from '../../domain/tracker.ts';
import { readTicketFile } from '../../tickets/read.ts';
import type { Config } from '../config/load-config.ts';
import { readTextFile } from '../config/read-file.ts';

export interface TicketOptions {
  ticket?: string;
  ticketFile?: string;
}

/** The ticket that `--ticket` or `--ticket-file` names. A file needs no service, and loads none. */
export async function loadTicket(config: Config, { ticket, ticketFile }: TicketOptions): Promise<Ticket> {
  if (ticketFile !== undefined)
    return readTicketFile(basename(ticketFile), readTextFile(ticketFile, 'the ticket file'));
  if (ticket === undefined) throw new InputError('No ticket is named. Add --ticket KEY or --ticket-file FILE.');
  const { openTrackers } = await import('./services.ts');
  return (await fetchTicket(openTrackers(config), ticket)).ticket;
}
