import pMap from 'p-map';
import { messageOfCommit, squashedMessages, toldBy } from '../../adapters/git/history/commits.ts';
import { flattened, isMerge, type Landing } from '../../adapters/git/history/landings.ts';
import type { OwnStep } from '../../adapters/git/history/own-change.ts';
import { pullFilesIn } from '../../adapters/git/pull-files.ts';
import { diffTrees, type TreeDifference } from '../../adapters/git/run/trees.ts';
import { InputError } from '../../domain/errors.ts';
import { parseSpecKey } from '../../domain/spec.ts';
import type { TracedCommit } from '../../domain/trace.ts';
import type { PullFiles, PullToLink } from '../../domain/tracker.ts';
import { readLinkedTickets } from '../gather/linked-tickets.ts';
import { type Found, findTicket, identityOf } from './find-ticket.ts';
import type { PullRecord } from './pull-records.ts';
import { AT_ONCE, type Release } from './release.ts';

/** A commit, or a merged branch that was all for the same tickets. */
export interface Work extends OwnStep {
  commits: TracedCommit[];
  tickets: Found[];
  record: PullRecord | null;
}

/** What a merge gives to the commits that it brought. */
interface Inheritance {
  tickets: Found[];
  record: PullRecord | null;
}

type Words = Pick<PullToLink, 'title' | 'body' | 'branch' | 'messages' | 'number' | 'files'>;

const plainCommits = (landing: Landing) => flattened(landing).flatMap((one) => (isMerge(one) ? [] : one.commit));

async function ticketsIn(release: Release, words: Words): Promise<Found[]> {
  const pull = { ...words, repository: release.origin ?? '', private: true };
  const linked = await readLinkedTickets(release, pull, release.rules).catch((error: unknown) => {
    // A commit that lists more tickets than a pull request may link announces a release, and delivers none.
    if (error instanceof InputError) return { tickets: [], unmapped: [] };
    throw error;
  });
  const named = [...linked.tickets, ...linked.unmapped.map((key) => ({ key, ticket: null }))];
  return Promise.all(
    named.map(({ key, ticket }) => {
      const name = parseSpecKey(key)?.name ?? key;
      // It may be a spec that was written after the commit.
      return ticket ? { key: name, ticket, failure: null } : findTicket(release, name);
    }),
  );
}

function filesOf({ repository, rules, end }: Release, { range }: Landing, differences: TreeDifference[]): PullFiles {
  const files = pullFilesIn((use) => use(repository), range, rules.specs);
  return { ...files, changed: async () => differences.map(({ path }) => path), topLevel: end.files.topLevel };
}

function wordsOf(landing: Landing, record: PullRecord | null): Words {
  const { number, ...told } = toldBy(landing.commit);
  // Any other merge may bring a whole branch of unrelated work.
  const brought = isMerge(landing) ? plainCommits(landing).map(messageOfCommit) : squashedMessages(landing.commit);
  const messages = number ? brought : [];
  if (!record?.pull) return { ...told, messages };
  const { title, body, headRef } = record.pull;
  return { title, body, branch: headRef, messages, number: record.number };
}

async function workIn(release: Release, landing: Landing, above: Inheritance, onCommit: () => void): Promise<Work[]> {
  const [own, differences] = await Promise.all([
    release.pulls.of(landing.commit),
    diffTrees(release.repository, landing.range, []),
  ]);
  const record = own ?? above.record;
  const whole = (tickets: Found[]): Work => ({
    range: landing.range,
    differences,
    tickets,
    record,
    commits: plainCommits(landing).map(({ sha, subject, author, committedAt }) => {
      return { sha, subject, author, committed_at: committedAt, pull: record?.number ?? null };
    }),
  });
  const files = filesOf(release, landing, differences);
  const link = async (): Promise<Found[]> => {
    const words = wordsOf(landing, own);
    const found = await ticketsIn(release, { ...words, files });
    // A commit's message may name what its pull request does not.
    return found.length || !own?.pull ? found : ticketsIn(release, { ...wordsOf(landing, null), files });
  };
  if (!isMerge(landing)) {
    const named = await link();
    onCommit();
    return [whole(named.length ? named : above.tickets)];
  }

  const holdsPulls = landing.merged.flatMap(flattened).some(({ commit }) => toldBy(commit).number);
  const named = holdsPulls ? await ticketsIn(release, toldWords(landing)) : await link();
  const tickets = named.length ? named : above.tickets;
  const inner = await pMap(landing.merged, (one) => workIn(release, one, { tickets, record }, onCommit), AT_ONCE);
  const parts = inner.flat();
  const keysOf = (found: Found[]): string => found.map(identityOf).sort().join();
  const isOneWork = parts.length > 0 && !holdsPulls && parts.every((part) => keysOf(part.tickets) === keysOf(tickets));
  if (isOneWork && tickets.length > 0) return [whole(tickets)];
  // A ticket that only the merge names would be lost if each commit named another.
  const unclaimed = named.filter((one) => !parts.some((part) => part.tickets.some(({ key }) => key === one.key)));
  return parts.map((part) => ({ ...part, tickets: [...part.tickets, ...unclaimed] }));
}

function toldWords({ commit }: Landing): Words {
  const { title, body, branch } = toldBy(commit);
  return { title, body, branch, messages: [] };
}

/** Gives each commit to the tickets that it names, or else to those of the merge that brought it. Oldest first. */
export async function linkWork(
  release: Release,
  landings: readonly Landing[],
  onProgress: (done: number, all: number) => void,
): Promise<Work[]> {
  const all = landings.flatMap(plainCommits).length;
  let done = 0;
  const link = (landing: Landing) =>
    workIn(release, landing, { tickets: [], record: null }, () => onProgress(++done, all));
  return (await pMap(landings, link, AT_ONCE)).flat();
}
