import { definedName } from '../../code/definitions.ts';
import type { Quantity } from '../../criterion/quantities.ts';
import type { Amount } from '../../locate/amounts.ts';
import { isAbout } from '../../locate/overlap.ts';
import { comparisonOf, holdsQuantity } from '../../locate/quantity-in-code.ts';
import { asCode } from '../../rules/result.ts';
import { statesNumber } from '../../text/numbers.ts';
import { unitsLike } from '../../text/units.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { absentValue, nameOfStatement, placeOfStatement } from '../flaw-at.ts';
import { inWholeUnits, onlyCompared } from './number-doubts.ts';
import { isInOlderCode, isInText } from './number-elsewhere.ts';
import { isOfItsSort, rivalOf, takesItsPlace } from './number-rivals.ts';

/** In words. A longer criterion tells a story, and its numbers may be background. */
const LONGEST_PLAIN = 32;

/** A duration is told in the largest unit that divides it, so 15,000 ms reads as 15 seconds. */
function inWords({ value, unit }: Amount): string {
  if (unit?.dimension !== 'time') return unit ? `${value} ${unit.name}` : String(value);
  const larger = unitsLike(unit).filter(({ name, size }) => name !== 'weeks' && size > unit.size);
  const plain = larger.findLast(({ size }) => Number.isInteger((value * unit.size) / size)) ?? unit;
  return `${(value * unit.size) / plain.size} ${plain.name}`;
}

/** Of two bounds that a criterion gives, one in the code makes the other's absence sure. */
function absentNumber(quantity: Quantity, located: LocatedCriterion): Answer {
  const { parsed, added } = located;
  const bounds = parsed.quantities.filter(({ bound }) => bound);
  const half =
    bounds.includes(quantity) &&
    bounds.some((each) => added.amounts.some((amount) => comparisonOf(amount) && holdsQuantity(amount, each)));
  return { ...absentValue(asCode(quantity.text), located), ...(half && { status: 'partial' }) };
}

export function compareNumber(quantity: Quantity, located: LocatedCriterion): Answer {
  const { added, parsed } = located;
  const same = added.amounts.filter((amount) => holdsQuantity(amount, quantity));
  const doubt = onlyCompared(quantity, same, located) ?? inWholeUnits(quantity, same, located);
  if (doubt) return doubt;
  if (same.some((amount) => isOfItsSort(amount, quantity) || isAbout(amount.statement, parsed.query))) return 'agrees';
  if (same.length > 0) return quantity.amount >= 10 || quantity.unit ? 'agrees' : null;

  const rival = rivalOf(quantity, located);
  const stated =
    quantity.unit ||
    quantity.bound ||
    quantity.form !== 'number' ||
    (/^[\d,]+$/.test(quantity.text) && statesNumber(parsed.wording, quantity.text));
  // A bare decimal is mostly a version.
  if (!stated || !(quantity.unit || Number.isInteger(quantity.amount))) return null;
  if (!rival)
    return quantity.maybeSample || isInText(quantity, located) || isInOlderCode(quantity, located)
      ? null
      : absentNumber(quantity, located);
  if (quantity.maybeSample && !isOfItsSort(rival, quantity)) return null;
  const background = quantity.maybeSample || parsed.wording.split(' ').length > LONGEST_PLAIN;
  const unsure = background || !takesItsPlace(rival, quantity) || isInOlderCode(quantity, located);
  const { constant, statement } = rival;
  const name = constant && definedName(constant.node);
  const has = name ? `${asCode(name)} is` : `${nameOfStatement(statement)} has`;
  const reason = `${has} ${inWords(rival)}, but the criterion says ${quantity.text}.`;
  return { kind: 'value', ...placeOfStatement(statement), status: unsure ? 'manual' : 'contradicted', reason };
}
