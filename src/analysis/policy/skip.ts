import type { CheckResult } from '../../domain/check.ts';
import { sameName } from '../../domain/reference.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';

interface Candidate {
  author: string;
  draft: boolean;
  /** A skip label that counts. */
  label: { name: string; by: string | null } | null;
}

export function skipLabelsOf(labels: readonly string[], { skip }: RepositorySettings): string[] {
  return labels.filter((label) => skip.labels.some((name) => sameName(name, label)));
}

/** The check of a pull request that the repository's settings leave out, or null. */
export function skipOutcome(
  { author, draft, label }: Candidate,
  { skip, mode }: RepositorySettings,
): CheckResult | null {
  const skipped = (title: string, notice: string): CheckResult => ({ conclusion: 'skipped', title, notices: [notice] });
  if (skip.authors.some((name) => sameName(name, author) || sameName(`${name}[bot]`, author))) {
    return skipped('Skipped for its author', `Pull requests by \`${author}\` are not checked.`);
  }
  if (label)
    return skipped('Skipped by label', `It has the label \`${label.name}\`${label.by ? `, from ${label.by}` : ''}.`);
  if (!draft || !skip.drafts) return null;
  // A passing check would stand for a moment after the draft is marked ready, and let it merge.
  const outcome = skipped('Skipped while a draft', 'It is checked once it is ready for review.');
  return mode === 'enforce' ? { ...outcome, conclusion: 'action_required' } : outcome;
}
