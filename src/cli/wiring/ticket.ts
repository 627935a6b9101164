import { realpathSync, statSync } from 'node:fs';
import { basename, relative, sep } from 'node:path';
import type { Repository } from '../../adapters/git/repository.ts';
import { InputError } from '../../domain/errors.ts';
import { literalGlob } from '../../domain/spec.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { fetchTicket } from '../../domain/tracker.ts';
import type { LocalChange } from '../../jobs/gather/local-tickets.ts';
import { readTicketFile } from '../../tickets/read.ts';
import { placeAmong } from '../../tickets/specs/catalogue.ts';
import { LAYOUTS } from '../../tickets/specs/layouts.ts';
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

/** A ticket file inside the repository is no evidence for itself, and nor is the rest of its spec's folder. */
export function ticketFileGlobs({ ticketFile }: TicketOptions, { root }: Repository): string[] {
  if (ticketFile === undefined || root === null || !statSync(ticketFile).isFile()) return [];
  const path = relative(root, realpathSync(ticketFile)).replaceAll(sep, '/');
  return /^(?:\.\.\/|\w:)/.test(path) ? [] : [literalGlob(placeAmong(LAYOUTS, path)?.root ?? path)];
}

/** The tickets that the options name or, if they name none, those that the change itself links. */
export async function ticketsOfChange(config: Config, options: TicketOptions, change: LocalChange): Promise<Ticket[]> {
  if (options.ticketFile !== undefined) return [await loadTicket(config, options)];
  const [{ openTrackers }, { findLocalTickets, readNamedTicket }] = await Promise.all([
    import('./services.ts'),
    import('../../jobs/gather/local-tickets.ts'),
  ]);
  const trackers = openTrackers(config);
  if (options.ticket === undefined) return findLocalTickets(trackers, change);
  return [await readNamedTicket(trackers, options.ticket, change)];
}
