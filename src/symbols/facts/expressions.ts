import type { Call, Syntax } from '../../domain/syntax-facts.ts';
import { asShortLine, MAX_NAME } from '../limits.ts';
import { namedChildren, type ParseNode, type Pick, pickOne } from './parse-node.ts';
import type { FactRule, Walker } from './walker.ts';

const OPERATORS: Record<string, string> = {
  and: '&&',
  or: '||',
  '===': '==',
  is: '==',
  '!==': '!=',
  'is not': '!=',
  '<>': '!=',
  '~=': '!=',
  '?:': '??',
  '!in': 'not in',
};

export const spelledAsInC = (op: string): string => OPERATORS[op] ?? op;

export const nothing: FactRule = () => [];

const named =
  (kind: 'name' | 'type'): FactRule =>
  (node, walker) => ({ kind, line: walker.line(node), name: asShortLine(walker.text(node), MAX_NAME) });

export const name = named('name');
export const typeName = named('type');

/** Stands for its picked children, as a cast does for its value. */
export const only =
  (pick: Pick): FactRule =>
  (node, walker) =>
    walker.all(node, pick);

/** An expression of no other kind. It keeps the calls in it from counting as statements. */
export const other: FactRule = (node, walker) => ({
  kind: 'other',
  line: walker.line(node),
  items: walker.children(node),
});

export const list: FactRule = (node, walker) => ({
  kind: 'list',
  line: walker.line(node),
  items: walker.each(node, namedChildren),
});

function dottedName(node: Syntax): string {
  if (node.kind === 'name' || node.kind === 'type') return node.name;
  if (node.kind === 'call') return `${node.callee}()`;
  if (node.kind !== 'member') return '()';
  const key = node.key.kind === 'literal' ? `.${node.key.value}` : '[]';
  return `${dottedName(node.of)}${key}`.slice(-MAX_NAME);
}

export function memberOf(of: Syntax, key: string, line: number): Syntax {
  if (of.kind === 'name' || of.kind === 'type')
    return { kind: 'name', line, name: `${of.name}.${key}`.slice(-MAX_NAME) };
  return { kind: 'member', line, of, key: { kind: 'literal', line, value: key } };
}

/** `object.key`. Without an object, it is the key alone. */
export const member =
  (object: Pick, key: Pick) =>
  (node: ParseNode, walker: Walker): Syntax => {
    const keyNode = pickOne(node, key) ?? node;
    const line = walker.line(keyNode);
    const word = asShortLine(walker.text(keyNode), MAX_NAME).replace(/<.*/, '');
    if (!pickOne(node, object)) return { kind: 'name', line, name: word };
    return memberOf(walker.one(node, object), word, line);
  };

/** `object[key]`. */
export const index =
  (object: Pick, key: Pick): FactRule =>
  (node, walker) => ({
    kind: 'member',
    line: walker.line(node),
    of: walker.one(node, object),
    key: walker.one(node, key),
  });

/** A call starts on the line of its own name, which in a chain is not the line of its receiver. */
export function callOf(target: Syntax, args: Syntax[], endLine: number): Call {
  const isMethod = target.kind === 'member' && target.key.kind === 'literal' && !target.key.parts;
  const on = isMethod ? target.of : target.kind === 'name' || target.kind === 'type' ? null : target;
  return { kind: 'call', line: target.line, endLine, callee: dottedName(target), ...(on && { on }), args };
}

/** `callee` is a child, or a rule that reads it from the call's own node. `args` picks each argument. */
export const call =
  (callee: Pick | { rule: FactRule }, args: Pick): FactRule =>
  (node, walker) => {
    const target = typeof callee === 'object' ? [callee.rule(node, walker)].flat() : walker.all(node, callee);
    return callOf(walker.joined(node, target), walker.each(node, args), walker.span(node).endLine);
  };

/** A statement that is a call in all but syntax, such as `assert`. */
export const keywordCall =
  (callee: string, args: Pick = namedChildren): FactRule =>
  (node, walker) => ({ kind: 'call', ...walker.span(node), callee, args: walker.each(node, args) });

/** Operands with operators between them. `a < b < c` is `a < b && b < c`. */
export const binary: FactRule = (node, walker) => {
  const operands = walker.each(node, namedChildren);
  const operators = node.children.filter((child) => !child.named).map(({ type }) => spelledAsInC(type));
  const line = walker.line(node);
  const links = operands.slice(1).map((right, at): Syntax => {
    return { kind: 'binary', line, op: operators[at] ?? '', left: operands[at] ?? right, right };
  });
  if (links.length === 0 || links.length > 4) return { kind: 'other', line, items: operands };
  return links.reduce((left, right) => ({ kind: 'binary', line, op: '&&', left, right }));
};

/** A prefix or postfix operator. Those that neither negate nor assign give their operand. */
export const unary: FactRule = (node, walker) => {
  const [first] = node.children;
  const op = node.children.find((child) => !child.named)?.type;
  const of = walker.one(node, -1);
  const line = walker.line(node);
  if (op === '++' || op === '--')
    return {
      kind: 'assign',
      ...walker.span(node),
      target: of,
      op: `${op[0]}=`,
      value: { kind: 'literal', line, value: 1 },
    };
  if (first?.type === '!' || op === 'not') return { kind: 'not', line, of };
  if (op !== '-') return op === 'typeof' || op === 'delete' ? keywordCall(op)(node, walker) : of;
  return of.kind === 'literal' && typeof of.value === 'number'
    ? { ...of, value: -of.value }
    : { kind: 'negative', line, of };
};

/** Without a value, the key is the value too, as in `{ id }`. */
export const pair =
  (key: Pick, value?: Pick): FactRule =>
  (node, walker) => {
    const keyNode = pickOne(node, key);
    if (!keyNode) return walker.all(node, value);
    const line = walker.line(node);
    const word = asShortLine(walker.text(keyNode), MAX_NAME).replace(/^:|:$|^["'`]|["'`]$/g, '');
    const read: Syntax = value === undefined ? { kind: 'name', line, name: word } : walker.one(node, value);
    if (read.kind === 'function') read.name ??= word;
    return { kind: 'pair', line, key: word, value: read };
  };
