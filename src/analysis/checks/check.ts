import type { Flaw } from '../../domain/verdict.ts';
import type { CriterionKind } from '../criterion/kind.ts';
import type { LocatedClause } from '../locate/clause-code.ts';
import type { Passage } from '../locate/passages.ts';
import type { CriterionContext } from '../rules/context.ts';

/** A criterion, and the code that matching found for it. */
export interface LocatedCriterion extends CriterionContext {
  /** The passage that the verdict cites: code, or a test where the criterion asks for one. */
  best: Passage;
  /** The passages that carry the criterion out, `best` first. */
  deciding: Passage[];
  clauses: LocatedClause[];
}

export interface FoundFlaw extends Flaw {
  /** One sentence that the author can act on, with names of code in backticks. */
  reason: string;
  /** `partial` where the work is unfinished, `contradicted` where it does something else, `manual` for a doubt. */
  status: 'partial' | 'contradicted' | 'manual';
}

/** `agrees` means that something of the criterion was compared with the code and is right. Null says nothing. */
export type Answer = FoundFlaw | 'agrees' | null;

/** One way in which code that is about a criterion can fail to deliver it. */
export interface DeliveryCheck {
  appliesTo: readonly CriterionKind[];
  inspect(located: LocatedCriterion): Answer;
}

const WORST_FIRST = ['contradicted', 'partial', 'manual'];

/** A contradiction is about this very criterion, while unfinished code may be another's too. */
export function worstOf(answers: readonly Answer[]): Answer {
  const flaws = answers.filter((answer) => answer !== null && answer !== 'agrees');
  const [worst] = flaws.sort((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
  return worst ?? (answers.includes('agrees') ? 'agrees' : null);
}
