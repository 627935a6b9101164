import type { Syntax } from '../../domain/syntax-facts.ts';
import type { Codebase } from '../code/codebase.ts';
import { definedName } from '../code/definitions.ts';
import { type Fact, factOf } from '../code/file-facts.ts';
import { lastName, nameUsedBy } from '../code/syntax.ts';
import { type MeasureUnit, unitInName, unitNamed } from '../text/units.ts';
import type { Statement } from './statements.ts';

interface Measure {
  value: number;
  /** Null where no name tells it. */
  unit: MeasureUnit | null;
  /** The constant that holds it. */
  constant?: Fact;
}

/** A number that added code uses, with its constants and arithmetic worked out. */
export interface Amount extends Measure {
  fact: Fact;
  statement: Statement;
}

const MAX_HOPS = 8;
/** A time of day is known by its hour. */
const CLOCK = /^(?:(?:datetime\.)?time|LocalTime\.of|TimeOnly)$/;

const unitOfNode = (node: Syntax): MeasureUnit | null =>
  unitInName(lastName(definedName(node) ?? nameUsedBy(node) ?? ''));

/** Go's `time.Hour`, Java's `TimeUnit.HOURS`, and the `days` of Ruby's `30.days`. */
function unitConstant(node: Syntax): MeasureUnit | null {
  const name = node.kind === 'name' ? /^(?:time|TimeUnit|ChronoUnit)\.(\w+)$/.exec(node.name)?.[1] : undefined;
  return name ? unitNamed(name) : null;
}

/** `timedelta(days=30)`, `Duration.ofDays(30)` and `30.days`. */
function measureOfCall({ node, file }: Fact, measure: (node: Syntax) => Measure | null): Measure | null {
  const hour = node.kind === 'call' && CLOCK.test(node.callee) ? node.args[0] : undefined;
  if (hour) return measure(hour);
  const receiver = node.kind === 'call' ? node.on : node.kind === 'member' ? node.of : undefined;
  const [only, second] = node.kind === 'call' && node.args.length > 0 ? node.args : [receiver];
  const inner = only && !second && factOf(only, file) ? measure(only) : null;
  const unit = node.kind === 'member' ? unitOfNode(node.key) : unitOfNode(node);
  if (inner && /timedelta|duration/i.test(nameUsedBy(node) ?? '')) return { ...inner, unit: unit ?? inner.unit };
  return inner && unit && (only === receiver || !receiver) ? { ...inner, unit } : null;
}

function measureOf(fact: Fact, code: Codebase, hops = 0): Measure | null {
  const { node, file } = fact;
  const part = (each: Syntax): Measure | null => {
    const inner = factOf(each, file);
    return inner ? measureOf(inner, code, hops) : null;
  };
  const defined = hops < MAX_HOPS ? code.expressionOf(node, file) : null;
  if (defined) {
    const inner = measureOf(defined, code, hops + 1);
    const constant = inner?.constant && defined.node.kind === 'name' ? inner.constant : (defined.parent ?? defined);
    return inner && { ...inner, unit: inner.unit ?? unitOfNode(node), constant };
  }
  if (node.kind === 'pair') {
    const inner = part(node.value);
    return inner && { ...inner, unit: unitOfNode(node) ?? inner.unit };
  }
  if (node.kind === 'negative') return part(node.of);
  if (node.kind === 'binary' && node.op === '*') {
    const unit = unitConstant(node.left) ?? unitConstant(node.right);
    const factor = unit && (part(node.left) ?? part(node.right));
    if (factor) return { ...factor, unit };
    const [left, right] = [part(node.left), part(node.right)];
    // A factor changes the unit, as in `days * 24`, unless the unit is part of the value, as in Go.
    const typed = [left, right].find((each) => each?.unit && file.path.endsWith('.go'));
    const constant = node.left.kind === 'name' ? left?.constant : undefined;
    return (
      left && right && { value: left.value * right.value, unit: typed?.unit ?? null, ...(constant && { constant }) }
    );
  }
  const unit = unitConstant(node);
  if (unit) return { value: 1, unit };
  const value = code.valueOf(node, file);
  return typeof value === 'number' ? { value, unit: null } : measureOfCall(fact, part);
}

/** The unit that the place of a value expects: that of the name which it is given to. */
function unitExpected({ node, parent, file }: Fact, code: Codebase): MeasureUnit | null {
  if (parent?.node.kind === 'assign') return unitOfNode(parent.node);
  if (parent?.node.kind !== 'call') return null;
  const { args } = parent.node;
  const next = args[args.indexOf(node) + 1];
  const [called, other] = code.functionsMeantBy(parent.node, file);
  const parameters = called && !other ? called.node.parameters.filter(({ name }) => !/^(?:self|cls)$/.test(name)) : [];
  return (next && unitConstant(next)) ?? unitInName(parameters[args.indexOf(node)]?.name ?? '');
}

/** A factor of a constant product is no amount by itself: `15 * 1000` holds no 15. A term of a sum is one. */
export function amountsIn(statement: Statement, code: Codebase): Amount[] {
  const measures = new Map(
    statement.facts.map((fact) => [fact, fact.place === 'target' ? null : measureOf(fact, code)]),
  );
  return [...measures].flatMap(([fact, measure]) => {
    const { parent } = fact;
    const isTerm = parent?.node.kind === 'binary' && parent.node.op !== '*';
    const converts =
      fact.node.kind === 'literal' &&
      parent?.node.kind === 'binary' &&
      parent.node.op[0] === '/' &&
      parent.node.right === fact.node &&
      measure?.value === 100;
    if (!measure || converts || (parent && measures.get(parent) && !isTerm)) return [];
    return [{ ...measure, unit: measure.unit ?? unitExpected(fact, code), fact, statement }];
  });
}
