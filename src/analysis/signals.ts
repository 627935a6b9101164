import type { Criterion } from '../domain/ticket.ts';
import { kindOf } from './criterion/kind.ts';

/** What must be read from GitHub, beside the change, to settle these criteria. */
export function signalsNeeded(criteria: readonly Criterion[]): { ci: boolean; reviews: boolean } {
  const kinds = criteria.map((criterion) => kindOf(criterion.text));
  return { ci: kinds.includes('ci'), reviews: kinds.includes('review') };
}
