import type { Syntax } from '../../domain/syntax-facts.ts';
import { callOf, memberOf, spelledAsInC } from './expressions.ts';
import type { ParseNode } from './parse-node.ts';
import type { FactRule, Walker } from './walker.ts';

const ASSIGNMENT = /^(?![=!<>]=$|[=!]==$).*=$/;
const WORD = /^\w+$/;
/** From the loosest. Any operator that is not listed binds like `+`. */
const PRECEDENCE = [
  ASSIGNMENT,
  WORD,
  /^\|\|$/,
  /^&&$/,
  /^[=!<>]=*$/,
  /^\?\?$/,
  /^(?:<<|>>)$/,
  /^[+-]$/,
  /^[*/%]$/,
  /^\*\*$/,
];
const MAX_OPERANDS = 100;

function precedenceOf(op: string): number {
  const level = PRECEDENCE.findIndex((pattern) => pattern.test(op));
  return level < 0 ? precedenceOf('+') : level;
}

function combine(node: ParseNode, walker: Walker, left: Syntax, op: string, right: Syntax): Syntax {
  if (ASSIGNMENT.test(op)) return { kind: 'assign', ...walker.span(node), target: left, op, value: right };
  // `cart add item` calls a method.
  if (WORD.test(op)) return callOf(memberOf(left, op, left.line), [right], walker.span(node).endLine);
  return { kind: 'binary', line: left.line, op: spelledAsInC(op), left, right };
}

/**
 * Operands and operators by turns, for grammars that name their operators or get their precedence wrong.
 * Nested nodes of the `chained` types are taken apart, and the whole is grouped anew.
 */
export const infix =
  (...chained: string[]): FactRule =>
  (node, walker) => {
    const partsOf = ({ children }: ParseNode): ParseNode[] =>
      children.flatMap((child) => (chained.includes(child.type) ? partsOf(child) : child));
    const grouped = (parts: ParseNode[]): Syntax => {
      const ops = parts.filter((_, at) => at % 2 === 1).map((op) => (op.named ? walker.text(op) : op.type));
      if (ops.length === 0) return walker.one(node, () => parts);
      const levels = ops.map(precedenceOf);
      const at = levels.lastIndexOf(Math.min(...levels));
      return combine(
        node,
        walker,
        grouped(parts.slice(0, 2 * at + 1)),
        ops[at] ?? '',
        grouped(parts.slice(2 * at + 2)),
      );
    };
    const parts = partsOf(node);
    if (parts.length % 2 === 1 && parts.length < 2 * MAX_OPERANDS) return grouped(parts);
    return {
      kind: 'other',
      line: walker.line(node),
      items: walker.all(node, () => parts.filter(({ named }) => named)),
    };
  };
