import pMap from 'p-map';
import { failedWith, InputError, ServiceError } from '../../domain/errors.ts';
import { SPEC_SOURCE } from '../../domain/spec.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { type FetchedTicket, fetchTicket, type Tracker } from '../../domain/tracker.ts';
import { AT_ONCE, type Release } from './release.ts';

export type Failure = InputError | ServiceError;

/** A ticket, or why it could not be read. */
export type Found = { key: string } & ({ ticket: Ticket; failure: null } | { ticket: null; failure: Failure });

export type Named = Found & { parent: string | null };

const MOST_NAMED = 2000;

export const identityOf = ({ key }: { key: string }): string => key.toLowerCase();

export function asFailure(error: unknown): Failure {
  if (error instanceof InputError || error instanceof ServiceError) return error;
  throw error;
}

/** Many commits name one ticket. A spec is left out, since it reads differently at each commit. */
export function readingOnce(tracker: Tracker): Tracker {
  if (tracker.name === SPEC_SOURCE) return tracker;
  const tickets = new Map<string, Promise<FetchedTicket>>();
  return {
    ...tracker,
    read(key) {
      const ticket = tickets.get(key) ?? tracker.read(key, {});
      tickets.set(key, ticket);
      return ticket;
    },
  };
}

export const specTrackerOf = ({ trackers }: Release): Tracker | undefined =>
  trackers.find(({ name }) => name === SPEC_SOURCE);

/** The release's spec of this name, or else a tracker's ticket. */
export async function findTicket(release: Release, key: string): Promise<Found> {
  const specs = specTrackerOf(release);
  const { files } = release.end;
  try {
    const isSpec = await specs?.has?.(key, { files });
    const { ticket } = await (specs && isSpec ? specs.read(key, { files }) : fetchTicket(release.trackers, key));
    return { key: ticket.key, ticket, failure: null };
  } catch (error) {
    return { key, ticket: null, failure: asFailure(error) };
  }
}

/** These tickets, each followed by all that are under it. A key that the user got wrong is an error. */
export async function withDescendants(release: Release, keys: readonly string[]): Promise<Named[]> {
  const seen = new Set<string>();

  async function family(found: Found, parent: string | null): Promise<Named[]> {
    if (seen.has(identityOf(found))) return [];
    if (seen.add(identityOf(found)).size > MOST_NAMED)
      throw new InputError(`With their children these are more than ${MOST_NAMED} tickets. Name fewer.`);
    const tracker = release.trackers.find(({ name }) => name === found.ticket?.source);
    const children = (await tracker?.children?.(found.key).catch(asFailure)) ?? [];
    // An epic without its children would look finished.
    if (!Array.isArray(children)) return [{ key: found.key, ticket: null, failure: children, parent }];
    return [{ ...found, parent }, ...(await families(await read(children), found.key))];
  }

  const read = (some: readonly string[]): Promise<Found[]> => pMap(some, (key) => findTicket(release, key), AT_ONCE);
  const families = async (all: Found[], parent: string | null): Promise<Named[]> =>
    (await pMap(all, (found) => family(found, parent), { concurrency: 1 })).flat();

  const named = await read(keys);
  for (const { failure } of named) if (failure instanceof InputError || failedWith(failure, 'not-found')) throw failure;
  return families(named, null);
}
