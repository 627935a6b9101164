import pMap from 'p-map';
import { messageOfCommit, squashedMessages, toldBy } from '../../adapters/git/history/commits.ts';
import { isMerge, type Landing, landingsWithin } from '../../adapters/git/history/landings.ts';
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

const plainCommits = (landing: Landing) => landingsWithin(landing).flatMap((one) => (isMerge(one) ? [] : one.commit));

/** `byFiles` says that no words name it: the change only works on its spec. */
type Link = Found & { byFiles: boolean };

async function ticketsIn(release: Release, words: Words): Promise<Link[]> {
  const pull = { ...words, repository: release.origin ?? '', private: true };
  const linked = await readLinkedTickets(release, pull, release.rules).catch((error: unknown) => {
    // A commit that lists more tickets than a pull request may link announces a release, and delivers none.
    if (error instanceof InputError) return { tickets: [], unmapped: [] };
    throw error;
  });
  const named = [...linked.tickets, ...linked.unmapped.map((key) => ({ key, ticket: null, link: null }))];
  return Promise.all(
    named.map(async ({ key, ticket, link }) => {
      const name = parseSpecKey(key)?.name ?? key;
      // What could not be read may be a spec that was written after the commit.
      const found: Found = ticket ? { key: name, ticket, failure: null } : await findTicket(release, name);
      return { ...found, byFiles: link?.via === 'files' };
    }),
  );
}

const distinct = (tickets: Found[]): Found[] => [...new Map(tickets.map((one) => [identityOf(one), one])).values()];

function filesOf({ repository, rules, end }: Release, { range }: Landing, differences: TreeDifference[]): PullFiles {
  const files = pullFilesIn((use) => use(repository), range, rules.specs, { differences });
  return { ...files, topLevel: end.files.topLevel };
}

/** Any other merge, such as that of a release branch, may bring unrelated work. */
const isOnePull = ({ commit, merged }: Landing): boolean =>
  toldBy(commit).number !== null && !merged.flatMap(landingsWithin).some((one) => toldBy(one.commit).number);

function wordsOf(landing: Landing, record: PullRecord | null): Words {
  const { title: subject, body: rest, branch } = toldBy(landing.commit);
  const brought = isMerge(landing) ? plainCommits(landing).map(messageOfCommit) : squashedMessages(landing.commit);
  const messages = isOnePull(landing) ? brought : [];
  if (!record?.pull || !isOnePull(landing)) return { title: subject, body: rest, branch, messages };
  const { title, body, headRef } = record.pull;
  return { title, body, branch: headRef, messages, number: record.number };
}

async function linksOf(release: Release, landing: Landing, record: PullRecord | null, files: PullFiles) {
  const found = await ticketsIn(release, { ...wordsOf(landing, record), files });
  // A commit's message may name what its pull request does not.
  return found.length || !record?.pull ? found : ticketsIn(release, { ...wordsOf(landing, null), files });
}

async function workIn(release: Release, landing: Landing, above: Inheritance, onCommit: () => void): Promise<Work[]> {
  const [own, differences] = await Promise.all([
    release.pulls.of(landing.commit),
    diffTrees(release.repository, landing.range, []),
  ]);
  const record = own ?? above.record;
  const commits = plainCommits(landing).map(({ sha, subject, author, committedAt }) => {
    return { sha, subject, author, committed_at: committedAt, pull: record?.number ?? null };
  });
  const whole = { range: landing.range, differences, record, commits };
  const links = await linksOf(release, landing, own, filesOf(release, landing, differences));
  const inWords = links.filter(({ byFiles }) => !byFiles);
  if (!isMerge(landing)) {
    onCommit();
    return [{ ...whole, tickets: inWords.length ? links : distinct([...above.tickets, ...links]) }];
  }

  const named = isOnePull(landing) ? links : inWords;
  const tickets = named.length ? named : above.tickets;
  const inner = await pMap(landing.merged, (one) => workIn(release, one, { tickets, record }, onCommit), AT_ONCE);
  const parts = inner.flat();
  const keysOf = (found: Found[]): string => found.map(identityOf).sort().join();
  const isOneWork = parts.every((part) => part.record === record && keysOf(part.tickets) === keysOf(tickets));
  if (isOneWork && tickets.length > 0 && parts.length > 0) return [{ ...whole, tickets }];
  // A ticket that only the merge names would be lost if each commit named another.
  const claimed = new Set(parts.flatMap((part) => part.tickets.map(identityOf)));
  const unclaimed = named.filter((one) => !claimed.has(identityOf(one)));
  return parts.map((part) => ({ ...part, tickets: [...part.tickets, ...unclaimed] }));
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
