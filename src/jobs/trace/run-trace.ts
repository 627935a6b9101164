import pMap from 'p-map';
import { MOST_COMMITS, readLandings, readWholeRange } from '../../adapters/git/history/landings.ts';
import { scratchCommitsOver } from '../../adapters/git/history/scratch-commit.ts';
import type { ReportSource } from '../../domain/test-results.ts';
import type { Trace, UntracedCommit } from '../../domain/trace.ts';
import type { Audience } from '../../domain/tracker.ts';
import type { Analyser } from '../analyser.ts';
import { isOutage } from '../facts.ts';
import { identityOf, type Named, withDescendants } from './find-ticket.ts';
import { linkWork, type Work } from './link-work.ts';
import { gateOverridesOf } from './overrides.ts';
import { AT_ONCE, type Release } from './release.ts';
import { landingsAbout } from './search-history.ts';
import { sharedReports } from './shared-reports.ts';
import { type TicketWork, traceTicket } from './trace-ticket.ts';

export interface TraceRequest {
  /** The commit after which the release starts, or the tickets to trace. */
  scope: { since: string } | { keys: readonly string[] };
  reports: ReportSource;
  audience: Audience | null;
  onProgress(step: string, done: number, all: number): void;
}

interface Gathered {
  tickets: Named[];
  works: Work[];
  untraced: UntracedCommit[];
  notices: string[];
}

const PATHS_SHOWN = 10;
const CUT = {
  shallow: 'This clone is shallow, so work that a ticket had before the range may be missing.',
  limit: `Only the ${MOST_COMMITS} commits before the range were searched for a ticket's earlier work.`,
};

function untracedIn({ commits, differences, record, tickets }: Work): UntracedCommit[] {
  const files = { files_changed: differences.length, paths: differences.slice(0, PATHS_SHOWN).map(({ path }) => path) };
  const overrides = record ? gateOverridesOf(record) : [];
  return tickets.length ? [] : commits.map((commit) => ({ ...commit, ...files, overrides }));
}

async function ofRange({ state }: Analyser, release: Release, since: string, onProgress: TraceRequest['onProgress']) {
  const landings = await readWholeRange(release.repository, release.end.sha, since);
  const works = await linkWork(release, landings, (...count) => onProgress('Linking commits', ...count));
  const latest = new Map(works.flatMap(({ tickets }) => tickets.map((found) => [identityOf(found), found])));
  const tickets = [...latest.values()]
    .map((found) => ({ ...found, parent: null }))
    .sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }));
  // Without its earlier work, a ticket that two releases share would show false gaps in the second.
  const before = await readLandings(release.repository, since, null);
  const about = await landingsAbout(release, state.progress, before.landings, tickets);
  const earlier = (await linkWork(release, about, (...count) => onProgress('Linking earlier commits', ...count))).map(
    (work): Work => ({ ...work, commits: work.commits.map((commit) => ({ ...commit, earlier: true })) }),
  );
  const notices = before.cut && tickets.length > 0 ? [CUT[before.cut]] : [];
  return { tickets, works: [...earlier, ...works], untraced: works.flatMap(untracedIn), notices };
}

async function ofTickets(
  { state }: Analyser,
  release: Release,
  keys: readonly string[],
  onProgress: TraceRequest['onProgress'],
): Promise<Gathered> {
  const tickets = await withDescendants(release, keys);
  const { landings, cut } = await readLandings(release.repository, release.end.sha, null);
  const about = await landingsAbout(release, state.progress, landings, tickets);
  const works = await linkWork(release, about, (...count) => onProgress('Linking commits', ...count));
  return { tickets, works, untraced: [], notices: cut ? [CUT[cut]] : [] };
}

function workOn(named: Named, { tickets, works }: Gathered): TicketWork {
  const family = new Set([named.key]);
  // A parent stands before its children, so one pass finds all descendants.
  for (const { key, parent } of tickets) if (parent && family.has(parent)) family.add(key);
  const keys = new Set([...family].map((key) => identityOf({ key })));
  const own = works.filter((work) => work.tickets.some((found) => keys.has(identityOf(found))));
  return { named, works: own, hasChildren: family.size > 1 };
}

/** `incomplete` says that a service failed, so that another run may tell more. */
export async function runTrace(
  analyser: Analyser,
  release: Release,
  { scope, reports, audience, onProgress }: TraceRequest,
): Promise<Pick<Trace, 'tickets' | 'untraced' | 'notices'> & { incomplete: boolean }> {
  const gathered: Gathered = await ('since' in scope
    ? ofRange(analyser, release, scope.since, onProgress)
    : ofTickets(analyser, release, scope.keys, onProgress));
  const touched = new Set(gathered.works.flatMap(({ differences }) => differences.map(({ path }) => path)));
  const judging = {
    analyser,
    release,
    reports: sharedReports(reports, touched),
    withScratchCommit: await scratchCommitsOver(release.repository),
  };
  let done = 0;
  const trace = (named: Named) =>
    traceTicket(judging, workOn(named, gathered), audience).finally(() =>
      onProgress('Judging tickets', ++done, gathered.tickets.length),
    );
  const results = await pMap(gathered.tickets, trace, AT_ONCE);
  return {
    tickets: results.map(({ traced }) => traced),
    untraced: gathered.untraced,
    notices: [...gathered.notices, ...release.pulls.notices()],
    incomplete: results.some(isOutage) || release.pulls.hadOutage(),
  };
}
