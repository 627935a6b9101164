import { describeBranch } from '../../adapters/git/branch.ts';
import { pullFilesIn } from '../../adapters/git/pull-files.ts';
import type { CommitRange, Repository } from '../../adapters/git/repository.ts';
import { InputError } from '../../domain/errors.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';
import { SPEC_SOURCE } from '../../domain/spec.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { fetchTicket, type Tracker } from '../../domain/tracker.ts';
import { readLinkedTickets } from './linked-tickets.ts';

export interface LocalChange {
  repository: Repository;
  range: CommitRange;
  rules: RepositorySettings;
  /** The branch or commit as the user named it. By default the one that is checked out. */
  head?: string | undefined;
}

const NOT_FOUND =
  'No ticket is named, and none was found in the branch name, the commits or the changed specs. Add --ticket KEY or --ticket-file FILE.';

const filesOf = ({ repository, range, rules }: LocalChange) =>
  pullFilesIn((use) => use(repository), range, rules.specs);

/** The ticket with this key. What no connected tracker could have may be a spec's name, id or path. */
export async function readNamedTicket(trackers: readonly Tracker[], key: string, change: LocalChange): Promise<Ticket> {
  const fitting = trackers.filter((tracker) => tracker.keyOf(key) !== null);
  const specs = fitting.some(({ connected }) => connected)
    ? undefined
    : trackers.find(({ name }) => name === SPEC_SOURCE);
  const files = filesOf(change);
  const isSpec = await specs?.has?.(key, { files });
  return (await (specs && isSpec ? specs.read(key, { files }) : fetchTicket(trackers, key))).ticket;
}

/** The tickets and specs that a local change links, as its pull request would. Throws an InputError if there is none. */
export async function findLocalTickets(all: readonly Tracker[], change: LocalChange): Promise<Ticket[]> {
  const { origin, branch, messages } = await describeBranch(change.repository, change.range, change.head);
  // Without a remote, `#12` is an issue of no repository.
  const trackers = all.filter(({ name }) => origin || name !== 'github');
  const pull = {
    repository: origin ?? '',
    private: true,
    title: '',
    body: '',
    branch,
    messages,
    files: filesOf(change),
  };
  let linked = await readLinkedTickets({ trackers }, pull, change.rules);
  // A key of a project that no setting maps is recognised only in a title.
  const title = messages.flatMap((message) => /^.*\b[A-Z][A-Z\d]+-\d.*/.exec(message) ?? []).join(', ');
  if (linked.tickets.length === 0 && title)
    linked = await readLinkedTickets({ trackers }, { ...pull, title }, change.rules);
  for (const { failure } of linked.tickets) if (failure) throw failure;
  if (linked.tickets.length === 0) throw new InputError([NOT_FOUND, ...linked.help.slice(1)].join(' '));
  return linked.tickets.flatMap(({ ticket }) => ticket ?? []);
}
