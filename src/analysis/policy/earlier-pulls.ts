import type { PullProgress } from '../../domain/pull-progress.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { type Status, type Verdict, withTested } from '../../domain/verdict.ts';
import { isMet } from '../score.ts';
import { signalsOf } from './verdict-signals.ts';

const OPEN_TO_CREDIT: readonly Status[] = ['missing', 'partial', 'manual', 'unchecked'];

export type EarlierPull = Pick<PullProgress, 'key' | 'private' | 'commitSha' | 'merge' | 'rows'>;

export interface Heir {
  inPrivate: boolean;
  enforce: boolean;
}

/** A ticket is reopened because what had merged was not enough. */
export function mergedSinceReopening({ merge }: Pick<PullProgress, 'merge'>, { reopenedAt }: Ticket): boolean {
  return merge !== null && (reopenedAt === null || Date.parse(merge.at) > Date.parse(reopenedAt));
}

/** A private repository's name and code stay out of a public one. */
export function mayName(other: EarlierPull, inPrivate: boolean): boolean {
  return inPrivate || !other.private;
}

/**
 * Gives a verdict the credit of a merged pull request. An edited criterion has another id, and so gets none.
 * CI and reviews are each pull request's own. A confirmation may have been its author's, so it opens no gate.
 */
export function carryOver(verdict: Verdict, earlier: readonly EarlierPull[], { inPrivate, enforce }: Heir): Verdict {
  if (earlier.length === 0 || !OPEN_TO_CREDIT.includes(verdict.status)) return verdict;
  const needs = signalsOf(verdict);
  const isDoubtedByTest = verdict.basis === 'test' && verdict.status === 'manual';
  // A flaw in this change may undo what was delivered before. A model's `partial` only says that it saw a part.
  const mayUndo = verdict.flaw && verdict.flaw.kind !== 'logic' && verdict.status !== 'missing';
  if (needs.ci || needs.reviews || isDoubtedByTest || mayUndo) return verdict;
  for (const pull of earlier) {
    const row = pull.rows.find(({ id }) => id === verdict.id);
    if (!row || row.carried || !(enforce ? row.status === 'evidenced' : isMet(row.status))) continue;
    const named = mayName(pull, inPrivate);
    const cited = row.evidence.map((evidence) => ({ ...evidence, pr_key: pull.key, commit_sha: pull.commitSha }));
    const where = named ? `\`${pull.key}\`` : 'a pull request of a private repository';
    return withTested({
      ...verdict,
      status: row.status,
      basis: 'earlier-pr',
      reason: `${row.status === 'confirmed' ? 'Confirmed' : 'Delivered'} in ${where}, which has merged.`,
      confidence: row.confidence,
      evidence: named ? cited : [],
      flaw: null,
      executed: null,
    });
  }
  return verdict;
}
