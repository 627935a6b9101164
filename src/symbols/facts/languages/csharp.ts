import type { Syntax } from '../../../domain/syntax-facts.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import { binary, call, index, list, member, name, nothing, only, other, pair, unary } from '../expressions.ts';
import { boolean, constant, number, string } from '../literals.ts';
import { after, allBut, namedChildren, type ParseNode, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, separateBlocks } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

const args = within('arguments', namedChildren);
const choice = branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' });
const classRule = classLike({ bases: within('#base_list', namedChildren) });
const returnsLast = ({ type }: ParseNode) => type !== 'block';
const method = callable({ returnsLast });

/** A property with code is a method, and any other is a field. */
const property: FactRule = (node, walker) => {
  const code = unionOf('#arrow_expression_clause', within('accessors', namedChildren, 'body'));
  return (pickOne(node, code) ? callable({ body: code, returnsLast }) : assign('name', 'value'))(node, walker);
};

const isPattern: FactRule = (node, walker): Syntax => ({
  kind: 'binary',
  line: walker.line(node),
  op: pickOne(node, '#negated_pattern') ? '!=' : '==',
  left: walker.one(node, 'expression'),
  right: walker.one(node, 'pattern'),
});

export const csharpFacts: FactRules = {
  decorators: ['attribute_list'],
  modifiers: ['modifier'],
  nodes: {
    identifier: name,
    qualified_name: name,
    generic_name: only(0),
    file_scoped_namespace_declaration: nothing,
    namespace_declaration: only('body'),
    integer_literal: number,
    real_literal: number,
    string_literal: string(),
    verbatim_string_literal: string(),
    raw_string_literal: string(),
    character_literal: string(),
    interpolated_string_expression: string('interpolation'),
    boolean_literal: boolean,
    null_literal: constant(null),
    initializer_expression: list,
    collection_expression: list,
    tuple_expression: list,
    argument: pair('name', allBut('name')),
    attribute_argument: pair('name', allBut('name')),
    member_access_expression: member('expression', 'name'),
    conditional_access_expression: member('condition', within(-1, -1)),
    element_access_expression: index('expression', 'subscript'),
    invocation_expression: call('function', args),
    object_creation_expression: call('type', unionOf(args, within('initializer', namedChildren))),
    implicit_object_creation_expression: other,
    attribute: call('name', within('#attribute_argument_list', namedChildren)),
    cast_expression: only('value'),
    binary_expression: binary,
    is_pattern_expression: isPattern,
    prefix_unary_expression: unary,
    postfix_unary_expression: unary,
    assignment_expression: assign('left', 'right'),
    variable_declaration: only('#variable_declarator'),
    variable_declarator: assign(0, after('=')),
    enum_member_declaration: assign('name', 'value'),
    property_declaration: property,
    if_statement: choice,
    conditional_expression: choice,
    for_statement: clause('loop'),
    foreach_statement: clause('loop'),
    while_statement: clause('loop'),
    do_statement: clause('loop'),
    switch_statement: clause('switch'),
    switch_expression: clause('switch', '#switch_expression_arm'),
    switch_section: clause('case', after(':')),
    switch_expression_arm: clause('case', -1),
    try_statement: separateBlocks,
    catch_clause: clause('catch'),
    return_statement: exit('return'),
    yield_statement: other,
    throw_statement: exit('throw'),
    throw_expression: exit('throw'),
    break_statement: jump,
    continue_statement: jump,
    method_declaration: method,
    constructor_declaration: method,
    local_function_statement: method,
    lambda_expression: callable({
      parameters: unionOf('#implicit_parameter', within('parameters', namedChildren)),
      returnsLast,
    }),
    class_declaration: classRule,
    struct_declaration: classRule,
    record_declaration: classRule,
    interface_declaration: classRule,
    enum_declaration: classRule,
    using_directive: (node, walker) =>
      importOf(node, walker, walker.text(pickOne(node, -1)), [['*', walker.text(pickOne(node, 'name')) || '*']]),
  },
};
