import type { Verdict } from '../../domain/verdict.ts';
import { signalsNeeded } from '../signals.ts';

/** Whether a verdict rests on CI or on reviews. */
export function signalsOf(verdict: Verdict): { ci: boolean; reviews: boolean } {
  return signalsNeeded([{ ...verdict, code: [] }]);
}

/** Every push starts CI again. That is no news until CI ends differently. */
export function awaitsCi(verdict: Verdict): boolean {
  return verdict.status === 'unchecked' && (verdict.basis === 'test' || signalsOf(verdict).ci);
}
