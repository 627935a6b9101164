import type { Criterion } from '../domain/ticket.ts';
import { asksForGreenCi, kindOf } from './criterion/kind.ts';

/** What must be read from GitHub, beside the change, to settle these criteria. */
export function signalsNeeded(criteria: readonly Criterion[]): { ci: boolean; reviews: boolean } {
  return {
    ci: criteria.some(({ text }) => asksForGreenCi(text)),
    reviews: criteria.some(({ text }) => kindOf(text) === 'review'),
  };
}
