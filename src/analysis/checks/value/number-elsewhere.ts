import { allOfKind } from '../../code/file-facts.ts';
import type { Quantity } from '../../criterion/quantities.ts';
import { isTelling, queryOf } from '../../criterion/query.ts';
import { hasTerm } from '../../locate/overlap.ts';
import { holdsQuantity } from '../../locate/quantity-in-code.ts';
import type { Statement } from '../../locate/statements.ts';
import type { LocatedCriterion } from '../check.ts';

/** Settings, SQL and patterns hold numbers as text, and "under 16" may be a setting of 15. */
export function isInText(quantity: Quantity, { match, added }: LocatedCriterion): boolean {
  const wanted = match.hits.find(
    ({ wanted }) => wanted.type === 'number' && Number(wanted.term) === quantity.amount,
  )?.wanted;
  const isText = ({ facts }: Statement) =>
    facts.length === 0 ||
    facts.some(
      ({ node, place }) =>
        node.kind === 'literal' && typeof node.value === 'string' && place !== 'throw' && /\d/.test(node.value),
    );
  const digits = /\d[\d,.:]*/.exec(quantity.text)?.[0] ?? '';
  if (added.acting.some((each) => isText(each) && (wanted ? hasTerm(each.terms, wanted) : each.text.includes(digits))))
    return true;
  const nextTo = (value: number) => quantity.bound && !quantity.unit && Math.abs(value - quantity.amount) === 1;
  return added.amounts.some(({ value, fact }) => nextTo(value) && fact.owner?.node.kind !== 'function');
}

/** Unchanged code has the number, on a line with a word of its phrase. */
export function isInOlderCode(quantity: Quantity, { added, code, index }: LocatedCriterion): boolean {
  const words = queryOf(quantity.phrase).filter((each) => isTelling(each) && each.type !== 'number');
  const fresh = new Set(added.statements.flatMap(({ facts }) => facts));
  return code.files
    .filter((file) => code.roleOf(file) !== 'test')
    .flatMap((file) => allOfKind(file, 'literal'))
    .some((fact) => {
      const { value, line } = fact.node;
      if (typeof value !== 'number' || fresh.has(fact) || !holdsQuantity({ value, unit: null, fact }, quantity))
        return false;
      const terms = new Set(index.termsIn(fact.file.lines[line - 1] ?? ''));
      return words.some((each) => hasTerm(terms, each));
    });
}
