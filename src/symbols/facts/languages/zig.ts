import { testCall } from '../calls.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import { binary, call, index, list, member, name, other, pair, unary } from '../expressions.ts';
import { bareText, boolean, constant, number, string } from '../literals.ts';
import { after, allBut, namedChildren, type ParseNode, pickAll, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, throwing } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

/** The grammar reads every assignment that is a statement as a declaration. Types and imports are constants. */
const declaration: FactRule = (node, walker) => {
  const operator = node.children.find(({ named, type }) => !named && type.endsWith('='));
  const value = operator && pickOne(node, -1);
  if (value?.type.endsWith('_declaration')) return classLike({ name: 0, body: () => value })(node, walker);
  if (walker.text(pickOne(value, '#builtin_identifier')) !== '@import') return assign(0, () => value)(node, walker);
  return importOf(node, walker, walker.text(pickOne(value, '#arguments')).slice(1, -1), [
    ['*', walker.text(pickOne(node, 0))],
  ]);
};

/** `.count = 1` in a struct's braces has a field without an object. */
const assignmentOrField: FactRule = (node, walker) => {
  const key = within('left', (left) => (pickOne(left, 'object') ? [] : pickAll(left, 'member')));
  return (pickOne(node, key) ? pair(key, 'right') : assign('left', 'right'))(node, walker);
};

const test: FactRule = (node, walker) =>
  testCall(
    node,
    walker,
    walker.text(pickOne(node, allBut('#block'))).replace(/^"|"$/g, ''),
    walker.all(node, '#block'),
  );

const otherwise = unionOf('#else_clause', after('else'));
const consequence = (node: ParseNode) => pickOne(node, allBut('condition', '#payload', otherwise));
const choice = branch({ test: 'condition', body: consequence, otherwise });
const loop = clause('loop');

export const zigFacts: FactRules = {
  keywords: ['null', 'unreachable'],
  nodes: {
    identifier: name,
    builtin_identifier: name,
    error_type: name,
    // The grammar takes `!ready` for a type.
    error_union_type: (node, walker) => (node.children[0]?.type === '!' ? unary : other)(node, walker),
    integer: number,
    float: number,
    string: string(),
    multiline_string: bareText,
    boolean,
    null: constant(null),
    unreachable: exit('throw'),
    initializer_list: list,
    field_expression: member('object', 'member'),
    index_expression: index('object', 'index'),
    call_expression: call('function', allBut('function')),
    builtin_function: throwing(['@panic', '@compileError'], call(0, within('#arguments', namedChildren))),
    struct_initializer: call(0, within('#initializer_list', namedChildren)),
    catch_expression: other,
    binary_expression: binary,
    unary_expression: unary,
    assignment_expression: assignmentOrField,
    variable_declaration: declaration,
    container_field: assign('name', after('=')),
    if_statement: choice,
    if_expression: choice,
    for_statement: loop,
    while_statement: loop,
    switch_expression: clause('switch', '#switch_case'),
    switch_case: clause('case', after('=>')),
    return_expression: exit('return'),
    break_expression: jump,
    continue_expression: jump,
    function_declaration: callable({ parameters: within('#parameters', namedChildren) }),
    test_declaration: test,
  },
};
