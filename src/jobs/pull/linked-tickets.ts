import { failedWith, InputError, ServiceError } from '../../domain/errors.ts';
import { projectOf, sameName } from '../../domain/reference.ts';
import { grantedTo } from '../../domain/settings/by-repository.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';
import type { Criterion, Ticket, TicketLink } from '../../domain/ticket.ts';
import { linkHelp } from '../../report/link-help.ts';
import { findLinks, unmappedKeys } from '../../tickets/links.ts';
import type { Services } from '../services.ts';
import { type ReadTicket, readTicket } from '../ticket/read-ticket.ts';
import { criteriaOf } from '../ticket-content.ts';

const MOST_TICKETS = 20;

export interface LinkedTicket {
  /** The ticket's present key, or the link's where it could not be read. */
  key: string;
  link: TicketLink;
  ticket: Ticket | null;
  criteria: Criterion[];
  criteriaEdits: ReadTicket['criteriaEdits'];
  failure: ServiceError | InputError | null;
}

export interface Linked {
  tickets: LinkedTicket[];
  /** How to link a ticket, where there is none. */
  help: string[];
  /** What looks like a Jira key, but is of no project that may be read. */
  unmapped: string[];
}

export interface Linker {
  repository: string;
  title: string;
  body: string;
  branch: string;
  subjects: string[];
  installation?: number;
  /** The issues linked by hand. Asked for only where the text links nothing. */
  sidebar?(): Promise<string[]>;
}

/** The service is at fault rather than the ticket, so nothing can be concluded about the ticket. */
export function isOutage({ failure }: LinkedTicket): boolean {
  return failure instanceof ServiceError && !failedWith(failure, 'not-found', 'forbidden');
}

async function readOne(
  services: Services,
  link: TicketLink,
  projects: readonly string[],
  installation?: number,
): Promise<LinkedTicket> {
  try {
    const { ticket, criteriaEdits } = await readTicket(services, link.key, installation);
    if (ticket.source === 'jira' && !services.readsAnyProject && !projects.includes(projectOf(ticket.key))) {
      const fix = "The app's operator can add it under `jira.projects`.";
      throw new ServiceError(
        'jira',
        'forbidden',
        `It has moved to a project that this repository may not read. ${fix}`,
      );
    }
    return { key: ticket.key, link, ticket, criteria: [], criteriaEdits, failure: null };
  } catch (error) {
    if (!(error instanceof ServiceError || error instanceof InputError)) throw error;
    return { key: link.key, link, ticket: null, criteria: [], criteriaEdits: [], failure: error };
  }
}

/** Finds and reads a pull request's tickets. One that cannot be read stays in the list, with its failure. */
export async function readLinkedTickets(services: Services, pull: Linker, rules: RepositorySettings): Promise<Linked> {
  const mapped = grantedTo(pull.repository, services.settings.jira.projects);
  const options = { projects: mapped, phrases: rules.link_phrases, githubHost: services.githubHost };
  const unmapped = unmappedKeys(pull, options);
  const projects = services.readsAnyProject && services.jira ? [...mapped, ...unmapped.map(projectOf)] : mapped;
  let links = findLinks(pull, { ...options, projects });
  if (links.length === 0 && pull.sidebar) {
    links = (await pull.sidebar()).map((key) => ({ key, source: 'github', via: 'sidebar', partial: false }));
  }
  if (links.length > MOST_TICKETS) {
    throw new InputError(
      `The pull request links ${links.length} tickets, and the limit is ${MOST_TICKETS}. Link fewer.`,
    );
  }
  const read = await Promise.all(links.map((link) => readOne(services, link, projects, pull.installation)));
  let next = 1;
  const tickets = read
    .filter(({ key }, index) => read.findIndex((other) => sameName(other.key, key)) === index)
    .map((linked) => {
      const criteria = linked.ticket ? criteriaOf(linked.ticket, rules.definition_of_done, next) : [];
      next += criteria.length;
      return { ...linked, criteria };
    });
  const help = tickets.length ? [] : linkHelp(pull.repository, projects, unmapped, services.jira !== null);
  return { tickets, help, unmapped };
}
