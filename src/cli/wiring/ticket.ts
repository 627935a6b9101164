import { realpathSync, statSync } from 'node:fs';
import { basename, relative, sep } from 'node:path';
import type { Repository } from '../../adapters/git/repository.ts';
import { InputError } from '../../domain/errors.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { fetchTicket } from '../../domain/tracker.ts';
import type { LocalChange } from '../../jobs/gather/local-tickets.ts';
import { ticketInTree } from '../../jobs/gather/ticket-in-tree.ts';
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

/** The path from the top of a ticket file that lies inside the repository. */
function pathInside({ root }: Repository, file: string): string | null {
  if (root === null || !statSync(file).isFile()) return null;
  const path = relative(root, realpathSync(file)).replaceAll(sep, '/');
  return /^(?:\.\.\/|\w:)/.test(path) ? null : path;
}

/** The ticket with this key or, without one, those that the change itself links. */
export async function findTickets(config: Config, key: string | undefined, change: LocalChange): Promise<Ticket[]> {
  const [{ openTrackers }, { findLocalTickets, readNamedTicket }] = await Promise.all([
    import('./services.ts'),
    import('../../jobs/gather/local-tickets.ts'),
  ]);
  const trackers = openTrackers(config);
  return key === undefined ? findLocalTickets(trackers, change) : [await readNamedTicket(trackers, key, change)];
}

/** The tickets to hold a local change against, and the patterns of the files that hold their own text. */
export async function ticketsOfChange(
  config: Config,
  options: TicketOptions,
  change: LocalChange,
): Promise<{ tickets: Ticket[]; ownText: string[] }> {
  if (options.ticketFile === undefined)
    return { tickets: await findTickets(config, options.ticket, change), ownText: [] };
  const ticket = await loadTicket(config, options);
  const path = pathInside(change.repository, options.ticketFile);
  return path ? ticketInTree(ticket, path, change) : { tickets: [ticket], ownText: [] };
}
