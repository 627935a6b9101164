import type { Clause, Exit, Syntax } from '../../domain/syntax-facts.ts';
import { namedChildren, type Pick, pickAll, pickOne } from './parse-node.ts';
import type { FactRule } from './walker.ts';

/** Also a declaration, whose value may be absent. Several targets pair off with as many values. */
export const assign =
  (target: Pick, value: Pick): FactRule =>
  (node, walker) => {
    const op = node.children.find((child) => !child.named && child.type.endsWith('='))?.type.replace(':=', '=') ?? '=';
    const [targets, values] = [walker.each(node, target), walker.each(node, value)];
    const paired = values.length === 0 || values.length === targets.length;
    return (paired ? targets : [walker.joined(node, targets)]).map((to, at) => {
      const from = paired ? values[at] : walker.joined(node, values);
      if (from?.kind === 'function' && to.kind === 'name') from.name ??= to.name.slice(to.name.lastIndexOf('.') + 1);
      return walker.declare(node, {
        kind: 'assign',
        ...walker.span(node),
        target: to,
        op,
        ...(from && { value: from }),
      });
    });
  };

/** Each `elif` nests one level deeper. */
const MAX_BRANCHES = 100;

interface Branches {
  test: Pick;
  body?: Pick;
  /** Where this picks several, as `elif` and `else`, each belongs to the one before. */
  otherwise?: Pick;
  /** A statement that runs before the test. */
  first?: Pick;
  /** For `unless`. */
  negated?: boolean;
}

export const branch =
  ({ test, body, otherwise, first, negated }: Branches): FactRule =>
  (node, walker) => {
    const { line, endLine } = walker.span(node);
    let rest: Syntax[] = [];
    for (const clause of pickAll(node, otherwise).slice(0, MAX_BRANCHES).reverse()) {
      const read = walker.read(clause);
      const last = read.at(-1);
      if (rest.length > 0 && last?.kind === 'if') Object.assign(last, { endLine, otherwise: rest });
      else read.push(...rest);
      rest = read;
    }
    const condition = walker.one(node, test);
    return [
      ...walker.all(node, first),
      {
        kind: 'if',
        line,
        endLine,
        test: negated ? { kind: 'not', line, of: condition } : condition,
        body: walker.all(node, body),
        ...(rest.length > 0 && { otherwise: rest }),
      },
    ];
  };

/** The head is every named child that is not of the body. */
export const clause =
  (kind: Clause['kind'], body: Pick = 'body'): FactRule =>
  (node, walker) => {
    const inBody = new Set(pickAll(node, body));
    const head = walker.all(node, () => namedChildren(node).filter((child) => !inBody.has(child)));
    return { kind, ...walker.span(node), head, body: walker.all(node, () => [...inBody]) };
  };

/** For `try`: what follows a return in one of its parts may still run. */
export const separateBlocks: FactRule = (node, walker) =>
  namedChildren(node).flatMap((part): Syntax[] => {
    const items = walker.read(part);
    return items[0]?.kind === 'catch' ? items : [{ kind: 'block', line: walker.line(part), items }];
  });

export const exit =
  (kind: Exit['kind'], value: Pick = namedChildren): FactRule =>
  (node, walker) => ({
    kind,
    line: walker.line(node),
    ...(kind !== 'jump' && pickOne(node, value) && { value: walker.one(node, value) }),
  });

export const jump = exit('jump');

/** Wraps a rule for calls, so that a call of one of these names, such as `panic`, is a throw. */
export const throwing =
  (callees: string[], rule: FactRule): FactRule =>
  (node, walker) =>
    [rule(node, walker)].flat().map((value): Syntax => {
      return value.kind === 'call' && callees.includes(value.callee)
        ? { kind: 'throw', line: value.line, value }
        : value;
    });
