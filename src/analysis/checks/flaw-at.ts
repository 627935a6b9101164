import type { Statement } from '../locate/statements.ts';
import { asCode } from '../rules/result.ts';
import type { FoundFlaw, LocatedCriterion } from './check.ts';

export const placeOfStatement = ({ path, line }: Statement) => ({ path, line });

/** The symbol that a statement is in, or else its file, for use in a reason. */
export const nameOfStatement = ({ passage, path }: Statement): string => asCode(passage.symbol?.name ?? path);

/** The criterion spells out a value, and the change has nothing in its place. It may be background, so this is a doubt. */
export function absentValue(value: string, { best }: LocatedCriterion): FoundFlaw {
  const { file, symbol, added } = best;
  const reason = `${asCode(symbol?.name ?? file.path)} is related, but ${value} is nowhere in the changed code.`;
  return { kind: 'value', path: file.path, line: added[0]?.number ?? 1, status: 'manual', reason };
}
