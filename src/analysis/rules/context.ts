import type { Change } from '../../domain/change.ts';
import { isBinding } from '../../domain/ticket.ts';
import type { Status } from '../../domain/verdict.ts';
import type { Codebase } from '../code/codebase.ts';
import type { ParsedTicket } from '../criterion/parse.ts';
import type { AddedCode } from '../locate/added-code.ts';
import type { ChangeIndex } from '../locate/change-index.ts';
import type { Search } from '../locate/search.ts';
import type { RuleResult } from './result.ts';

/** Everything that a rule may weigh for one criterion. */
export interface CriterionContext extends Search {
  ticket: ParsedTicket;
  change: Change;
  index: ChangeIndex;
  code: Codebase;
  added: AddedCode;
  /** The chance that this is the ticket's change. */
  fit: number;
  /** The chance that it holds the criterion, if it is. */
  support: number;
  /** Of a prose ticket's asks, the one that the change matches best. */
  lead: boolean;
}

/** The chances at which a verdict turns. Between them we cannot tell, and say so. */
export const BARS = {
  /** A fit from here on allows `evidenced`. */
  related: 0.63,
  /** The same for a ticket in prose. */
  answered: 0.72,
  /** A lower fit makes a criterion `missing`. */
  unrelated: 0.35,
  /** From this fit on, tests or documentation without any code may be the delivery. */
  described: 0.8,
  supported: 0.45,
};

export function byMatch(
  status: Status,
  reason: string,
  chance: number,
  evidence: RuleResult['evidence'] = [],
): RuleResult {
  return { status, basis: 'match', reason, confidence: Math.round(100 * Math.min(chance, 0.99)) / 100, evidence };
}

export function undecided(reason: string, evidence: RuleResult['evidence'] = []): RuleResult {
  return byMatch('manual', reason, 0.5, evidence);
}

export function isRelated({ parsed, fit }: CriterionContext): boolean {
  return fit >= (isBinding(parsed.criterion.origin) ? BARS.related : BARS.answered);
}
