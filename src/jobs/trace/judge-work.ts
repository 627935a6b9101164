import { roleOf } from '../../adapters/git/files/role.ts';
import { type LostLine, ownChange } from '../../adapters/git/history/own-change.ts';
import type { WithScratchCommit } from '../../adapters/git/history/scratch-commit.ts';
import { pullFilesIn } from '../../adapters/git/pull-files.ts';
import { listTree } from '../../adapters/git/run/trees.ts';
import type { ChangedFile, Unread } from '../../domain/change.ts';
import { isGap } from '../../domain/outcome.ts';
import type { ReportSource } from '../../domain/test-results.ts';
import type { Ticket } from '../../domain/ticket.ts';
import type { TracedRow } from '../../domain/trace.ts';
import type { TicketToVerify } from '../../domain/verdict.ts';
import type { Analyser } from '../analyser.ts';
import { judgeChange } from '../gather/judge-change.ts';
import { repositoryCriteria } from '../gather/repository-criteria.ts';
import { criteriaOf } from '../ticket-content.ts';
import { specTrackerOf } from './find-ticket.ts';
import { afterLaterCommits, isDistinctive } from './later-changes.ts';
import type { Work } from './link-work.ts';
import type { Release } from './release.ts';

export interface Judging {
  analyser: Analyser;
  release: Release;
  withScratchCommit: WithScratchCommit;
  /** The test and coverage reports of the release's last commit. */
  reports: ReportSource;
}

export interface JudgedWork {
  ticket: Ticket;
  rows: TracedRow[];
  files: ChangedFile[];
  unread: Unread[];
}

/** Each look at an earlier state of a ticket costs one more judgement. */
const MOST_LOOKS_BACK = 3;

/** A spec as the release has it, asking for all that was open when work on it began. */
async function wholeSpec(release: Release, ticket: Ticket, works: readonly Work[], changed: string[]): Promise<Ticket> {
  const specs = specTrackerOf(release);
  if (!specs || !ticket.spec) return ticket;
  const range = { baseSha: works[0]?.range.baseSha ?? release.end.sha, headSha: release.end.sha };
  const all = pullFilesIn((use) => use(release.repository), range, release.rules.specs, { head: release.end.items });
  const asker = { files: { ...all, changed: async () => changed } };
  const isKept = await specs.has?.(ticket.spec.path, asker);
  const read = isKept ? (await specs.read(ticket.spec.path, asker)).ticket : ticket;
  // A pull request may leave criteria for later. A release is asked for those too.
  return { ...read, asks: [...read.asks, ...(read.spec?.remaining ?? [])] };
}

/** The work whose lines others have changed, newest first. Without a gap, only removed code could make a tick wrong. */
function worthLookingBack(works: readonly Work[], lost: LostLine[], rows: TracedRow[], { spec }: Ticket): Work[] {
  const hasGap = rows.some(({ status }) => isGap(status));
  const matters = ({ path, text, fate }: LostLine): boolean =>
    isDistinctive(text) && path !== spec?.path && (hasGap || (fate === 'removed' && roleOf(path) !== 'test'));
  const disturbed = new Set(lost.filter(matters).map(({ step }) => step));
  return works
    .filter((work) => disturbed.has(work))
    .slice(-MOST_LOOKS_BACK)
    .reverse();
}

/** Judges a ticket on what its own commits have left in the release, and on nobody else's lines. */
export async function judgeWork(judging: Judging, found: Ticket, works: readonly Work[]): Promise<JudgedWork> {
  const { analyser, release, withScratchCommit, reports } = judging;
  const { repository, rules, end, origin } = release;
  const own = await ownChange(repository, works, end);
  const touched = works.flatMap(({ differences }) => differences.map(({ path }) => path));
  const changed = [...new Set([...own.undo.keys(), ...touched])];
  const ticket = await wholeSpec(release, found, works, changed);
  // Overrides are bound to ids, which a pull request makes from a spec's name and its repository.
  const storedKey = ticket.spec && origin ? `${origin}:${ticket.key}` : ticket.key;
  const added = await repositoryCriteria(rules, { ...end.files, changed: async () => changed });
  const asked: TicketToVerify = { ...ticket, criteria: criteriaOf({ ...ticket, key: storedKey }, added) };
  if (asked.criteria.length === 0) return { ticket, rows: [], files: [], unread: [] };
  const signals = await release.pulls.signalsFor(asked, works.findLast(({ record }) => record?.pull)?.record?.pull);

  async function judgeAt(headSha: string, { undo }: typeof own) {
    const tests = headSha === end.sha ? { source: reports, required: rules.require_tests } : undefined;
    const request = { tickets: [asked], signals, exclude: rules.exclude, tests };
    const { change, findings } = await withScratchCommit(headSha, undo, (scratch, baseSha) =>
      judgeChange(analyser, scratch, { baseSha, headSha }, request),
    );
    return { rows: findings.tickets[0]?.criteria ?? [], files: change.files, unread: change.unread };
  }

  const now = await judgeAt(end.sha, own);
  let rows: TracedRow[] = now.rows;
  for (const work of worthLookingBack(works, own.lost, rows, ticket)) {
    const sha = work.range.headSha;
    const steps = works.slice(0, works.indexOf(work) + 1);
    const items = await listTree(repository, sha);
    const then = await judgeAt(sha, await ownChange(repository, steps, { sha, items }));
    const before = new Map(then.rows.map((row) => [row.id, row]));
    const range = { baseSha: sha, headSha: end.sha };
    const since = { repository, range, lost: own.lost, files: then.files, filesNow: now.files };
    rows = await Promise.all(rows.map((row) => afterLaterCommits(row, before.get(row.id), since)));
  }
  return { ...now, ticket, rows };
}
