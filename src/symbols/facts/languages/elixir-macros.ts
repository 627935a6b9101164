import { testCall } from '../calls.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import {
  allBut,
  namedChildren,
  orEmpty,
  type ParseNode,
  type Pick,
  pickAll,
  pickOne,
  unionOf,
  within,
} from '../parse-node.ts';
import { branch, clause } from '../statements.ts';
import type { FactRule, Walker } from '../walker.ts';

/** Attributes that describe code, and hold none. */
export const SPEC_ATTRIBUTE = /^(?:(?:module|type)?doc|spec|typep?|opaque|(?:macro)?callback)$/;

export const argumentsOf = within('#arguments', namedChildren);

/** A call's arguments, with each keyword by itself, and its `do` block. */
export const withBlock = unionOf(
  within(argumentsOf, (node) => (node.type === 'keywords' ? namedChildren(node) : node)),
  '#do_block',
);

const first = within('#arguments', 0);

/** The value of a keyword argument, such as `do:`. */
const keyword = (word: string, walker: Walker): Pick =>
  within(argumentsOf, '#pair', (pair) =>
    walker.text(pickOne(pair, 'key')).startsWith(`${word}:`) ? pickOne(pair, 'value') : [],
  );

const bodyOf = (walker: Walker) => unionOf(within('#do_block', allBut('#else_block')), keyword('do', walker));

/** `total(cart)` of `def total(cart) when …`. */
function headOf(node: ParseNode): ParseNode | undefined {
  const head = pickOne(node, first);
  return head?.children[1]?.type === 'when' ? pickOne(head, 'left') : head;
}

const definition: FactRule = (node, walker) => {
  const hasBody = pickOne(node, unionOf('#do_block', keyword('do', walker)));
  const found = callable({
    name: within(headOf, (head) => pickOne(head, 'target') ?? head),
    parameters: within(headOf, argumentsOf),
    body: hasBody ? orEmpty(unionOf('#do_block', keyword('do', walker))) : () => [],
    returnsLast: () => true,
  })(node, walker);
  const hidden = walker.text(pickOne(node, 'target')).endsWith('p');
  return [found]
    .flat()
    .map((each) => (hidden && each.kind === 'function' ? { ...each, modifiers: ['private'] } : each));
};

const choice =
  (negated: boolean): FactRule =>
  (node, walker) => {
    const otherwise = unionOf(within('#do_block', '#else_block'), keyword('else', walker));
    return branch({ test: first, body: bodyOf(walker), otherwise, negated })(node, walker);
  };

const test: FactRule = (node, walker) => {
  const title = walker.one(node, first);
  const callee = walker.text(pickOne(node, 'target')) === 'describe' ? 'describe' : 'test';
  return testCall(
    node,
    walker,
    title.kind === 'literal' ? String(title.value) : '',
    walker.all(node, bodyOf(walker)),
    callee,
  );
};

/** `alias Shop.Cart`, `alias Shop.Cart, as: Basket` or `alias Shop.{Cart, Tax}`. */
const alias: FactRule = (node, walker) => {
  const group = pickAll(node, within(first, 'right', namedChildren)).map((each) => walker.text(each));
  const path = walker.text(pickOne(node, group.length > 0 ? within(first, 'left') : first)).split('.');
  const renamed = walker.text(pickOne(node, keyword('as', walker)));
  const names = group.length > 0 ? group : [path.pop() ?? ''];
  return importOf(
    node,
    walker,
    path.join('.'),
    names.map((each) => [each, renamed || each]),
  );
};

const MACROS: [RegExp, FactRule][] = [
  [/^def(?:module|protocol|impl)$/, classLike({ name: first, body: '#do_block' })],
  [/^def(?:p|macrop?|guardp?|delegate)?$/, definition],
  [/^if$/, choice(false)],
  [/^unless$/, choice(true)],
  [/^(?:case|cond|with|receive)$/, clause('switch', '#do_block')],
  [/^(?:test|describe|property)$/, test],
  [/^alias$/, alias],
  [/^import$/, (node, walker) => importOf(node, walker, walker.text(pickOne(node, first)), [['*', '*']])],
];

/** Elixir's definitions and control flow are all calls of macros. */
export const macroRule = (name: string): FactRule | undefined => MACROS.find(([pattern]) => pattern.test(name))?.[1];
