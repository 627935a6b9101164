import type { Ruling } from '../../domain/ledger.ts';
import { sameName } from '../../domain/reference.ts';
import type { Verdict } from '../../domain/verdict.ts';

export interface RulingsInForce {
  /** The last word on each criterion, resets left out. */
  binding: Ruling[];
  /** The author's own, which wait for another maintainer. */
  unseconded: Ruling[];
}

export function rulingsInForce(rulings: readonly Ruling[], author: string, enforce: boolean): RulingsInForce {
  const binding = new Map<string, Ruling>();
  const unseconded = new Map<string, Ruling>();
  for (const ruling of rulings.toSorted((a, b) => a.comment - b.comment)) {
    unseconded.delete(ruling.criterion);
    if (ruling.verb === 'reset') binding.delete(ruling.criterion);
    else if (!enforce || !sameName(ruling.by, author)) binding.set(ruling.criterion, ruling);
    else if (!binding.has(ruling.criterion)) unseconded.set(ruling.criterion, ruling);
  }
  return { binding: [...binding.values()], unseconded: [...unseconded.values()] };
}

export function applyRulings(verdict: Verdict, { binding, unseconded }: RulingsInForce): Verdict {
  const waiting = unseconded.find(({ criterion }) => criterion === verdict.id);
  if (waiting) {
    const note = `The author's own \`/${waiting.verb} ${verdict.number}\` needs another maintainer to repeat it.`;
    return { ...verdict, reason: `${verdict.reason} ${note}` };
  }
  const ruling = binding.find(({ criterion }) => criterion === verdict.id);
  if (!ruling) return verdict;
  const status = ruling.verb === 'waive' ? 'waived' : 'confirmed';
  const reason = `${status === 'waived' ? 'Waived' : 'Confirmed'} by ${ruling.by}${ruling.why ? `: ${ruling.why}` : '.'}`;
  return { ...verdict, status, basis: 'person', reason, confidence: 1, evidence: [], overruled: verdict.status };
}
