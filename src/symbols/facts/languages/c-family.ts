import { testCall } from '../calls.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import {
  binary,
  call,
  index,
  keywordCall,
  list,
  member,
  name,
  nothing,
  only,
  pair,
  typeName,
  unary,
} from '../expressions.ts';
import { adjacentStrings, bareText, boolean, constant, number, string } from '../literals.ts';
import { allBut, namedChildren, type ParseNode, pickOne, unionOf, within } from '../parse-node.ts';
import { joining } from '../regroup.ts';
import { assign, branch, clause, exit, jump, separateBlocks } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';
import { cDeclaration, cParameters, functionOrTest, macroValue } from './c-declarations.ts';

const TITLED_TEST = /^(?:(?:TEMPLATE_)?TEST_CASE(?:_METHOD|_FIXTURE)?|SCENARIO)$/;

const args = within('arguments', namedChildren);
const choice = branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' });
const loop = clause('loop');
const withBody = classLike({ bases: within('#base_class_clause', allBut('#access_specifier')) });
const typeRule: FactRule = (node, walker) => (pickOne(node, 'body') ? withBody : only('name'))(node, walker);

const qualified: FactRule = (node, walker) => {
  const inner = walker.one(node, 'name');
  const scope = walker.text(pickOne(node, 'scope')).replace(/<.*/s, '');
  return scope && (inner.kind === 'name' || inner.kind === 'type')
    ? { ...inner, name: `${scope}.${inner.name}` }
    : inner;
};

/** What follows a return under `#ifdef` may still run. Elsewhere the directive must not hide what it declares. */
const conditionalCode: FactRule = (node, walker) => {
  const items = walker.all(node, allBut('name', 'condition'));
  const leaves = items.some(({ kind }) => kind === 'return' || kind === 'throw' || kind === 'jump');
  return leaves ? { kind: 'block', line: walker.line(node), items } : items;
};

const isBareCall = (statement: ParseNode) =>
  statement.type === 'expression_statement' && pickOne(statement, '#call_expression')?.end === statement.end;

/** Catch2's and doctest's `TEST_CASE("title") { … }` reads as a call, and then a block. */
const callWithBlock: FactRule = (node, walker) => {
  const head = walker.one(node, 0);
  const title =
    head.kind === 'call' && TITLED_TEST.test(head.callee) && head.args.find(({ kind }) => kind === 'literal');
  const body = walker.all(node, 1);
  return title && title.kind === 'literal'
    ? testCall(node, walker, String(title.value), body)
    : [head, { kind: 'block', line: head.line, items: body }];
};

/** C and C++. Objective-C builds on this. */
export const cFacts: FactRules = {
  modifiers: ['storage_class_specifier', 'type_qualifier'],
  regroup: joining((before, node) => node.type === 'compound_statement' && isBareCall(before) && 'call_with_block'),
  nodes: {
    identifier: name,
    field_identifier: name,
    namespace_identifier: name,
    this: name,
    type_identifier: typeName,
    qualified_identifier: qualified,
    template_function: only('name'),
    template_type: only('name'),
    template_parameter_list: nothing,
    namespace_definition: only('body'),
    number_literal: number,
    string_literal: string(),
    raw_string_content: bareText,
    char_literal: string(),
    concatenated_string: adjacentStrings(),
    true: boolean,
    false: boolean,
    null: constant(null),
    initializer_list: list,
    initializer_pair: pair(within('designator', 0), 'value'),
    field_expression: member('argument', 'field'),
    subscript_expression: index('argument', unionOf('index', 'indices')),
    call_expression: call('function', args),
    new_expression: call('type', args),
    delete_expression: keywordCall('delete'),
    call_with_block: callWithBlock,
    cast_expression: only('value'),
    binary_expression: binary,
    unary_expression: unary,
    update_expression: unary,
    assignment_expression: assign('left', 'right'),
    field_initializer: assign(0, -1),
    declaration: cDeclaration,
    field_declaration: cDeclaration,
    type_definition: only('type'),
    enumerator: assign('name', 'value'),
    preproc_def: assign('name', 'value'),
    preproc_call: nothing,
    preproc_arg: macroValue,
    preproc_function_def: callable({ body: 'value', returnsLast: () => true }),
    if_statement: choice,
    conditional_expression: choice,
    for_statement: loop,
    for_range_loop: loop,
    while_statement: loop,
    do_statement: loop,
    switch_statement: clause('switch'),
    case_statement: clause('case', allBut('value')),
    labeled_statement: clause('case', allBut('label')),
    preproc_if: conditionalCode,
    preproc_ifdef: conditionalCode,
    preproc_else: conditionalCode,
    preproc_elif: conditionalCode,
    try_statement: separateBlocks,
    catch_clause: clause('catch'),
    return_statement: exit('return'),
    throw_statement: exit('throw'),
    break_statement: jump,
    continue_statement: jump,
    goto_statement: jump,
    function_definition: functionOrTest,
    lambda_expression: callable({ parameters: within('declarator', 'parameters', cParameters) }),
    class_specifier: typeRule,
    struct_specifier: typeRule,
    union_specifier: typeRule,
    enum_specifier: typeRule,
    preproc_include: (node, walker) => importOf(node, walker, walker.text(pickOne(node, 'path')), [['*', '*']]),
  },
};
