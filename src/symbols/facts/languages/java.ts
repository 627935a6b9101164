import { callable, classLike, importPath } from '../declarations.ts';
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
  other,
  pair,
  typeName,
  unary,
} from '../expressions.ts';
import { boolean, constant, number, string } from '../literals.ts';
import { allBut, namedChildren, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, separateBlocks } from '../statements.ts';
import type { FactRules } from '../walker.ts';

const args = within('arguments', namedChildren);
const choice = branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' });
const caseRule = clause('case', allBut('#switch_label'));
const supertypes = within(unionOf('interfaces', '#extends_interfaces'), 0, namedChildren);
const classRule = classLike({ bases: unionOf(within('superclass', 0), supertypes) });

export const javaFacts: FactRules = {
  decorators: ['annotation', 'marker_annotation'],
  modifiers: ['modifiers'],
  nodes: {
    identifier: name,
    scoped_identifier: name,
    this: name,
    super: name,
    type_identifier: typeName,
    scoped_type_identifier: typeName,
    package_declaration: nothing,
    decimal_integer_literal: number,
    hex_integer_literal: number,
    decimal_floating_point_literal: number,
    string_literal: string(),
    character_literal: string(),
    true: boolean,
    false: boolean,
    null_literal: constant(null),
    array_initializer: list,
    element_value_array_initializer: list,
    element_value_pair: pair('key', 'value'),
    field_access: member('object', 'field'),
    method_reference: member(0, -1),
    array_access: index('array', 'index'),
    method_invocation: call({ rule: member('object', 'name') }, args),
    object_creation_expression: call(
      (node) => pickOne(node, within('#generic_type', 0)) ?? pickOne(node, 'type'),
      unionOf(args, '#class_body'),
    ),
    explicit_constructor_invocation: call('constructor', args),
    annotation: call('name', args),
    assert_statement: keywordCall('assert'),
    cast_expression: only('value'),
    resource_specification: other,
    binary_expression: binary,
    instanceof_expression: other,
    unary_expression: unary,
    update_expression: unary,
    assignment_expression: assign('left', 'right'),
    variable_declarator: assign('name', 'value'),
    enum_constant: assign('name', args),
    if_statement: choice,
    ternary_expression: choice,
    for_statement: clause('loop'),
    enhanced_for_statement: clause('loop'),
    while_statement: clause('loop'),
    do_statement: clause('loop'),
    switch_expression: clause('switch'),
    switch_block_statement_group: caseRule,
    switch_rule: caseRule,
    try_statement: separateBlocks,
    try_with_resources_statement: separateBlocks,
    catch_clause: clause('catch'),
    return_statement: exit('return'),
    throw_statement: exit('throw'),
    break_statement: jump,
    continue_statement: jump,
    method_declaration: callable(),
    constructor_declaration: callable(),
    compact_constructor_declaration: callable(),
    lambda_expression: callable({
      parameters: within('parameters', (node) => (node.type === 'identifier' ? node : namedChildren(node))),
      returnsLast: ({ type }) => type !== 'block',
    }),
    class_declaration: classRule,
    interface_declaration: classRule,
    enum_declaration: classRule,
    record_declaration: classRule,
    import_declaration: importPath(namedChildren),
  },
};
