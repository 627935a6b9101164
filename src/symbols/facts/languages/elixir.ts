import type { Syntax } from '../../../domain/syntax-facts.ts';
import { callable } from '../declarations.ts';
import { binary, call, callOf, index, list, member, name, only, other, pair, unary } from '../expressions.ts';
import { bareText, boolean, constant, number, string } from '../literals.ts';
import { namedChildren, pickOne, within } from '../parse-node.ts';
import { guardedByRescue } from '../rescue.ts';
import { assign, clause, throwing } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';
import { argumentsOf, macroRule, SPEC_ATTRIBUTE, withBlock } from './elixir-macros.ts';

const plainCall = throwing(['raise', 'throw'], call('target', withBlock));

const anyCall: FactRule = (node, walker) => {
  const target = pickOne(node, 'target');
  // `cart.total`, without brackets, reads a field.
  if (target?.type === 'dot' && !pickOne(node, 1) && pickOne(target, 0)?.type !== 'alias') return walker.read(target);
  return (macroRule(walker.text(target)) ?? plainCall)(node, walker);
};

/** `a |> f(b)` is `f(a, b)`. */
const pipe: FactRule = (node, walker) => {
  const [left, right] = [walker.one(node, 'left'), walker.one(node, 'right')];
  if (right.kind === 'call') return { ...right, args: [left, ...right.args] };
  return right.kind === 'name'
    ? callOf(right, [left], right.line)
    : { kind: 'other', line: left.line, items: [left, right] };
};

/** A map's entries may be a keyword list, which is no list of its own. */
const map: FactRule = (node, walker) => ({
  kind: 'list',
  line: walker.line(node),
  items: walker.children(node).flatMap((item) => (item.kind === 'list' ? item.items : item)),
});

const handler: FactRule = (node, walker) =>
  namedChildren(node).flatMap((each) => clause('catch', 'right')(each, walker));

const OPERATORS = new Map([
  ['|>', pipe],
  ['=', assign('left', 'right')],
  ['<-', assign('left', 'right')],
  ['=>', pair('left', 'right')],
  ['<>', other],
  ['when', other],
]);

/** `@limit 5` declares a constant, and `@limit` uses it. */
const attribute: FactRule = (node, walker): Syntax | Syntax[] => {
  const target = within('operand', 'target');
  if (!pickOne(node, target)) return walker.all(node, 'operand');
  return SPEC_ATTRIBUTE.test(walker.text(pickOne(node, target)))
    ? []
    : assign(target, within('operand', argumentsOf))(node, walker);
};

export const elixirFacts: FactRules = {
  nodes: {
    identifier: name,
    alias: name,
    integer: number,
    float: number,
    string: string('interpolation'),
    quoted_content: bareText,
    atom: (node, walker) => constant(walker.text(node).slice(1))(node, walker),
    boolean,
    nil: constant(null),
    list,
    tuple: list,
    keywords: list,
    map,
    pair: pair('key', 'value'),
    dot: (node, walker) => (pickOne(node, 'right') ? member('left', 'right') : only('left'))(node, walker),
    access_call: index('target', 'key'),
    call: anyCall,
    binary_operator: (node, walker) => (OPERATORS.get(node.children[1]?.type ?? '') ?? binary)(node, walker),
    unary_operator: (node, walker) => (node.children[0]?.type === '@' ? attribute : unary)(node, walker),
    do_block: guardedByRescue('#rescue_block', '#catch_block', '#after_block'),
    stab_clause: clause('case', 'right'),
    rescue_block: handler,
    catch_block: handler,
    anonymous_function: callable({
      parameters: within(0, 'left', namedChildren),
      body: (node) => (pickOne(node, 1) ? namedChildren(node) : pickOne(node, within(0, 'right'))),
      returnsLast: () => true,
    }),
  },
};
