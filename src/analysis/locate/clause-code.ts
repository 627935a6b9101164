import type { ParsedCriterion } from '../criterion/parse.ts';
import type { CriterionClause } from '../criterion/split.ts';
import type { AddedCode } from './added-code.ts';
import type { ChangeIndex } from './change-index.ts';
import { overlapOf } from './overlap.ts';
import type { Statement } from './statements.ts';

/** A clause that asks for something, with the statements that may do it, best first. */
export interface LocatedClause {
  clause: CriterionClause;
  statements: Statement[];
}

/** The criterion's other words break ties between statements that hold the same of a clause. */
const REST = 0.3;
const NEARLY = 0.8;
const MOST_STATEMENTS = 5;

export function locateClauses(parsed: ParsedCriterion, added: AddedCode, index: ChangeIndex): LocatedClause[] {
  return parsed.clauses
    .filter(({ isCondition }) => !isCondition)
    .map((clause) => {
      const scored = added.acting
        .map((statement) => ({ statement, score: overlapOf(statement, clause.query, index) }))
        .filter(({ score }) => score > 0)
        .map(({ statement, score }) => ({ statement, score: score + REST * overlapOf(statement, parsed.query, index) }))
        .sort((a, b) => b.score - a.score);
      const close = scored.filter(({ score }) => score >= NEARLY * (scored[0]?.score ?? 0));
      return { clause, statements: close.slice(0, MOST_STATEMENTS).map(({ statement }) => statement) };
    });
}
