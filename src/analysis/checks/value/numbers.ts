import { definedName } from '../../code/definitions.ts';
import { type Quantity, quantitiesOf } from '../../criterion/quantities.ts';
import { isTelling, queryOf } from '../../criterion/query.ts';
import type { Amount } from '../../locate/amounts.ts';
import { hasTerm, highest, isAbout, overlapOf } from '../../locate/overlap.ts';
import type { Statement } from '../../locate/statements.ts';
import { factsOf, ofKind } from '../../code/file-facts.ts';
import { asCode } from '../../rules/result.ts';
import { statesNumber } from '../../text/numbers.ts';
import { unitsLike } from '../../text/units.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { absentValue, nameOfStatement, placeOfStatement } from '../flaw-at.ts';
import { comparisonOf, holdsQuantity } from '../../locate/quantity-in-code.ts';

const isOfItsSort = ({ unit }: Amount, quantity: Quantity): boolean =>
  unit?.dimension === quantity.unit?.dimension && unit !== null;

/** A number that stands where the criterion's should, and that nothing else in the ticket asks for. */
function rivalOf(quantity: Quantity, { added, ticket, parsed, index }: LocatedCriterion): Amount | undefined {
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
    const free = Math.abs(value) > 0 && value !== 1 && !asked.some((each) => holdsQuantity(amount, each));
    return stands && free && isAbout(statement, unit ? parsed.query : phrase);
  });
  return highest(rivals, (amount) => {
    const likeness = 2 * Number(amount.value === quantity.amount) + Number(isOfItsSort(amount, quantity));
    return likeness + overlapOf(amount.statement, phrase, index);
  });
}

/** A duration is told in the largest unit that divides it, so 15,000 ms reads as 15 seconds. */
function inWords({ value, unit }: Amount): string {
  if (unit?.dimension !== 'time') return unit ? `${value} ${unit.name}` : String(value);
  const larger = unitsLike(unit).filter(({ name, size }) => name !== 'weeks' && size > unit.size);
  const plain = larger.findLast(({ size }) => Number.isInteger((value * unit.size) / size)) ?? unit;
  return `${(value * unit.size) / plain.size} ${plain.name}`;
}

/** Settings, SQL and patterns hold numbers as text, and older code may hold the number already. */
function standsElsewhere(quantity: Quantity, { match, added, code, index }: LocatedCriterion): boolean {
  const wanted = match.hits.find(({ wanted }) => wanted.type === 'number' && Number(wanted.term) === quantity.amount)?.wanted;
  const isText = ({ facts }: Statement) => facts.length === 0 || facts.some(({ node, place }) => node.kind === 'literal' && typeof node.value === 'string' && place !== 'throw' && /\d/.test(node.value));
  const digits = /\d[\d,.:]*/.exec(quantity.text)?.[0] ?? '';
  if (added.acting.some((each) => isText(each) && (wanted ? hasTerm(each.terms, wanted) : each.text.includes(digits)))) return true;
  const nextTo = (value: number) => quantity.bound && !quantity.unit && Math.abs(value - quantity.amount) === 1;
  if (added.amounts.some(({ value, fact }) => nextTo(value) && fact.owner?.node.kind !== 'function')) return true;
  const words = queryOf(quantity.phrase).filter((each) => isTelling(each) && each.type !== 'number');
  const fresh = new Set(added.statements.flatMap(({ facts }) => facts));
  return code.files
    .filter((file) => code.roleOf(file) !== 'test')
    .flatMap((file) => ofKind(factsOf(file), 'literal'))
    .some((fact) => {
      const { value, line } = fact.node;
      if (typeof value !== 'number' || fresh.has(fact) || !holdsQuantity({ value, unit: null, fact }, quantity)) return false;
      const terms = new Set(index.termsIn(fact.file.lines[line - 1] ?? ''));
      return words.some((each) => hasTerm(terms, each));
    });
}

const usesOf = (amounts: readonly Amount[]): Amount[] => amounts.filter(({ fact }) => fact.owner?.node.kind === 'function');

/** In "with at least 500 points, 500 points are spent", the second 500 must do more than be compared. */
function onlyCompared(quantity: Quantity, same: readonly Amount[], { parsed }: LocatedCriterion): Answer {
  const repeats = parsed.quantities.some(({ amount, unit, bound }) => bound && amount === quantity.amount && unit === quantity.unit);
  const uses = usesOf(same);
  if (quantity.bound || !repeats || !uses[0] || !uses.every(comparisonOf)) return null;
  const reason = `${nameOfStatement(uses[0].statement)} only compares with ${quantity.text}: no changed code does “${quantity.phrase}”.`;
  return { kind: 'value', ...placeOfStatement(uses[0].statement), status: 'manual', reason };
}

/** A price as the ticket writes it, in code that keeps money in cents and never converts it. */
function inWholeUnits({ amount, unit, text }: Quantity, same: readonly Amount[], { added, code }: LocatedCriterion): Answer {
  const [first] = same;
  if (!first || unit?.dimension !== 'money' || same.some((each) => each.unit || each.value !== amount) || unit.size === 1) return null;
  const sources = code.files.filter((file) => code.roleOf(file) === 'code');
  const inCents = sources.some(({ lines }) => lines.some((line) => /(?:\b|_)cents\b|Cents|_CENTS|[pP]ence\b/.test(line)));
  if (!inCents || added.acting.some((each) => /\b100\b|cents\(|dollars\(\d|Decimal|Money/i.test(each.text))) return null;
  const reason = `${nameOfStatement(first.statement)} has ${first.value} for ${text}, but the code around it keeps money in cents.`;
  return { kind: 'value', ...placeOfStatement(first.statement), status: 'manual', reason };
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
  if (!stated) return null;
  if (!rival) return standsElsewhere(quantity, located) ? null : absentValue(asCode(quantity.text), located);
  const { constant, statement } = rival;
  const name = constant && definedName(constant.node);
  const has = name ? `${asCode(name)} is` : `${nameOfStatement(statement)} has`;
  const reason = `${has} ${inWords(rival)}, but the criterion says ${quantity.text}.`;
  return { kind: 'value', ...placeOfStatement(statement), status: 'contradicted', reason };
}
