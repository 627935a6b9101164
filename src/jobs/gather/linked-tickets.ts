import { InputError, ServiceError } from '../../domain/errors.ts';
import { sameName } from '../../domain/reference.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';
import type { TicketLink } from '../../domain/ticket.ts';
import { type Asker, type Linking, type PullToLink, type Tracker, trackerOf } from '../../domain/tracker.ts';
import { linkHelp } from '../../report/link-help.ts';
import { findLinks } from '../../tickets/links.ts';
import { isOutage, type Linked, type LinkedTicket } from '../facts.ts';
import { criteriaOfEach } from '../ticket-content.ts';
import { type CriteriaSettings, repositoryCriteria } from './repository-criteria.ts';

const MOST_TICKETS = 20;

interface TicketSources {
  trackers: readonly Tracker[];
}

type Reader = Asker & Pick<PullToLink, 'repository' | 'private'>;

async function readOne(
  { trackers }: TicketSources,
  { key, source }: { key: string; source?: string },
  reader: Reader,
): Promise<Omit<LinkedTicket, 'link' | 'criteria'>> {
  try {
    // A spec's name may have the shape of any other tracker's key.
    const tracker = trackers.find(({ name, has }) => has && name === source) ?? trackerOf(trackers, key);
    const { ticket, criteriaEdits } = await tracker.read(tracker.keyOf(key) ?? key, reader);
    return {
      key: ticket.key,
      ticket,
      criteriaEdits,
      withheldBy: tracker.withheldBy(ticket, { name: reader.repository, private: reader.private }),
      public: Boolean(tracker.hasPublicTickets) && !ticket.restricted,
      failure: null,
    };
  } catch (failure) {
    if (!(failure instanceof ServiceError || failure instanceof InputError)) throw failure;
    return { key, ticket: null, criteriaEdits: [], withheldBy: null, public: false, failure };
  }
}

/** Whether a repository may still quote a ticket, linked or not. Rejects during an outage, when nobody can tell. */
export async function mayQuote(sources: TicketSources, key: string, reader: Reader): Promise<boolean> {
  const read = await readOne(sources, { key }, reader);
  if (isOutage(read)) throw read.failure;
  return read.ticket !== null && read.withheldBy === null;
}

async function linksOf(pull: PullToLink, linkings: Linking[], phrases: readonly string[]): Promise<TicketLink[]> {
  const written = findLinks(pull, { syntaxes: linkings.flatMap(({ syntax }) => syntax ?? []), phrases });
  const yielding = linkings.filter(({ yieldsToSpecs }) => yieldsToSpecs).map(({ syntax }) => syntax?.source);
  const firm = written.filter(({ source }) => !yielding.includes(source));
  const asked = linkings.map((linking) => (firm.length > 0 ? linking.alongside : linking.fallback)?.() ?? []);
  const further = (await Promise.all(asked)).flat();
  const links = further.length > 0 ? [...firm, ...further] : written;
  if (links.length <= MOST_TICKETS) return links;
  throw new InputError(`The pull request links ${links.length} tickets, and the limit is ${MOST_TICKETS}. Link fewer.`);
}

/** Finds and reads a pull request's tickets. One that cannot be read stays in the list, with its failure. */
export async function readLinkedTickets(
  sources: TicketSources,
  pull: PullToLink,
  settings: CriteriaSettings & Pick<RepositorySettings, 'link_phrases'>,
): Promise<Linked> {
  const { trackers } = sources;
  const phrases = settings.link_phrases;
  const linkings = await Promise.all(trackers.map((tracker) => tracker.linking(pull, phrases)));
  const links = await linksOf(pull, linkings, phrases);
  const read = await Promise.all(links.map(async (link) => ({ link, ...(await readOne(sources, link, pull)) })));
  const added = links.length ? await repositoryCriteria(settings, pull.files) : [];
  const distinct = read.filter(({ key }, index) => read.findIndex((other) => sameName(other.key, key)) === index);
  const criteria = criteriaOfEach(
    distinct.map(({ ticket }) => ticket),
    added,
  );
  const tickets = distinct.map((linked, index) => ({ ...linked, criteria: criteria[index] ?? [] }));
  if (tickets.length) return { tickets, help: [], unmapped: [] };
  const unmapped = [...new Set(linkings.flatMap((linking) => linking.unmapped ?? []))];
  const ways = linkings.flatMap(({ howToLink }) => howToLink ?? []);
  const obstacles = linkings.flatMap(
    ({ obstacle, syntax }) =>
      obstacle?.(unmapped.find((key) => trackerOf(trackers, key).name === syntax?.source)) ?? [],
  );
  return { tickets, help: linkHelp(ways, obstacles), unmapped };
}
