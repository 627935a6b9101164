import type { Change } from '../../domain/change.ts';
import type { Status } from '../../domain/verdict.ts';
import type { TicketReading } from '../criterion/reading.ts';
import type { ChangeIndex } from '../evidence/change-index.ts';
import type { Search } from '../evidence/search.ts';
import type { Ruling } from '../ruling.ts';

/** Everything that a rule may weigh for one criterion. */
export interface Hearing extends Search {
  ticket: TicketReading;
  change: Change;
  index: ChangeIndex;
  /** The chance that this is the ticket's change. */
  fit: number;
  /** The chance that it holds the criterion, if it is. */
  support: number;
}

/** The chances at which a verdict turns. Between them we cannot tell, and say so. */
export const BARS = {
  related: 0.6,
  unrelated: 0.3,
  supported: 0.5,
  /** An inferred ask cannot be missed, so the fit alone must carry it. */
  answered: 0.75,
};

export function byMatch(status: Status, reason: string, chance: number, evidence: Ruling['evidence'] = []): Ruling {
  return { status, basis: 'match', reason, confidence: Math.round(100 * Math.min(chance, 0.99)) / 100, evidence };
}
