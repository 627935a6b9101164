import type { Flaw, Status, Verdict } from '../../domain/verdict.ts';

/** A verdict without its criterion. */
export interface RuleResult extends Pick<Verdict, 'status' | 'basis' | 'reason' | 'confidence' | 'evidence'> {
  flaw?: Flaw;
  /** Values, conditions or names were compared with the criterion's, and agree. */
  checked?: boolean;
  /** It is `manual` only because its words match the code weakly, so a passing test may settle it. */
  weak?: boolean;
}

/** Rules read facts, and err only where they misread the criterion. */
const RULE_CONFIDENCE = 0.9;
const LONGEST_NAME = 80;

export function byRule(status: Status, reason: string, evidence: RuleResult['evidence'] = []): RuleResult {
  return { status, basis: 'rule', reason, confidence: RULE_CONFIDENCE, evidence };
}

/** A name as code in a reason. It comes from a ticket or a change, so it must not end its own code span. */
export function asCode(name: string): string {
  const flat = name.replaceAll('`', "'").replace(/\s+/g, ' ').trim();
  const characters = [...flat];
  return `\`${characters.length > LONGEST_NAME ? `…${characters.slice(1 - LONGEST_NAME).join('')}` : flat}\``;
}

/** "a", "a and b", "a, b and c", or "a, b, c and 2 more". */
export function listed(items: readonly string[], conjunction = 'and'): string {
  const shown = items.length > 3 ? [...items.slice(0, 3), `${items.length - 3} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}` : (shown[0] ?? '');
}
