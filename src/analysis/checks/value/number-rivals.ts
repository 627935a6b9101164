import { definedName } from '../../code/definitions.ts';
import { type Quantity, quantitiesOf } from '../../criterion/quantities.ts';
import { queryOf } from '../../criterion/query.ts';
import type { Amount } from '../../locate/amounts.ts';
import { highest, isAbout, overlapOf } from '../../locate/overlap.ts';
import { comparisonOf, holdsQuantity } from '../../locate/quantity-in-code.ts';
import { singleTermsOf } from '../../text/terms.ts';
import { unitNamed } from '../../text/units.ts';
import type { LocatedCriterion } from '../check.ts';

export const isOfItsSort = ({ unit }: Amount, quantity: Quantity): boolean =>
  unit?.dimension === quantity.unit?.dimension && unit !== null;

/** A number that stands where the criterion's should, and that nothing else in the ticket asks for. */
export function rivalOf(quantity: Quantity, { added, ticket, parsed, index }: LocatedCriterion): Amount | undefined {
  const asked = [
    ...ticket.criteria.flatMap(({ quantities }) => quantities),
    ...quantitiesOf(ticket.ticket.description),
  ];
  const phrase = queryOf(quantity.phrase);
  const rivals = added.amounts.filter((amount) => {
    const { unit, value, constant, statement } = amount;
    if (unit && unit.dimension !== quantity.unit?.dimension) return false;
    if (value === quantity.amount) return true;
    const stands = unit || constant || (quantity.bound && comparisonOf(amount));
    const isUnit = unitNamed((constant && definedName(constant.node)) ?? '') !== null;
    const free = !isUnit && value !== 0 && value !== 1 && !asked.some((each) => holdsQuantity(amount, each));
    return stands && free && isAbout(statement, unit ? parsed.query : phrase);
  });
  return highest(rivals, (amount) => {
    const likeness = 2 * Number(amount.value === quantity.amount) + Number(isOfItsSort(amount, quantity));
    return likeness + overlapOf(amount.statement, phrase, index);
  });
}

/** The rival has the quantity's sort of unit or its digits, is a bound like it, or is named for what it counts. */
export function takesItsPlace(rival: Amount, quantity: Quantity): boolean {
  if (isOfItsSort(rival, quantity) || rival.value === quantity.amount) return true;
  if ((quantity.bound || quantity.form === 'ordinal') && comparisonOf(rival)) return true;
  const counted = singleTermsOf(quantity.phrase.split(quantity.text)[1]?.split(' ', 3).join(' ') ?? '');
  const name = (rival.constant && definedName(rival.constant.node)) ?? '';
  return [...singleTermsOf(name)].some((term) => counted.has(term));
}
