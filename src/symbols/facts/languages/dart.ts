import { callable, classLike, importOf } from '../declarations.ts';
import { call, index, keywordCall, list, member, name, only, other, pair, typeName, unary } from '../expressions.ts';
import { infix } from '../infix.ts';
import { boolean, constant, number, string } from '../literals.ts';
import { after, allBut, namedChildren, type ParseNode, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, separateBlocks } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';
import { regroupDart } from './dart-regroup.ts';

const args = within('#arguments', namedChildren);

const suffix = within(1, (node) => node.children.find(({ type }) => type.endsWith('assignable_selector')) ?? node);

/** An expression and the one suffix that follows it: arguments, an index, a member, or `!`. */
const selected: FactRule = (node, walker) => {
  const has = (type: string) => pickOne(node, within(suffix, type));
  if (has('#argument_part')) return call(0, within(1, '#argument_part', args))(node, walker);
  if (has('#index_selector')) return index(0, within(suffix, '#index_selector'))(node, walker);
  return (has('#identifier') ? member(0, within(suffix, '#identifier')) : only(0))(node, walker);
};

const returnsLast = (body: ParseNode) => !pickOne(body, '#block');

/** The signature proper, in a method's wrapper or by itself. */
const signatureOf = (node: ParseNode): ParseNode => {
  const inner = node.children.find(({ type }) => type.endsWith('_signature'));
  return inner ? signatureOf(inner) : node;
};

const func = callable({
  name: within(signatureOf, (signature) => signature.children.findLast(({ type }) => type === 'identifier')),
  parameters: within(
    signatureOf,
    '#formal_parameter_list',
    unionOf('#formal_parameter', within('#optional_formal_parameters', '#formal_parameter')),
  ),
  body: unionOf('#function_body', '#function_expression_body'),
  returnsLast,
});

const imported: FactRule = (node, walker) =>
  importOf(node, walker, walker.text(pickOne(node, 0)).replace(/package:\w+\//, ''), [
    ['*', walker.text(pickOne(node, '#identifier')) || '*'],
  ]);

const variable = assign('#identifier', after('='));
const bases = within(unionOf('superclass', 'interfaces', within('superclass', '#mixins')), '#type_identifier');
const classRule = classLike({ name: '#identifier', bases, body: -1 });
const construction = call('#type_identifier', args);
const loop = clause('loop');
const BINARY_TYPES = ['logical_or', 'logical_and', 'equality', 'relational', 'additive', 'multiplicative', 'shift'];

export const dartFacts: FactRules = {
  decorators: ['annotation'],
  regroup: regroupDart,
  nodes: {
    ...Object.fromEntries(BINARY_TYPES.map((type) => [`${type}_expression`, infix()])),
    identifier: name,
    identifier_dollar_escaped: name,
    this: name,
    super: name,
    type_identifier: typeName,
    decimal_integer_literal: number,
    hex_integer_literal: number,
    decimal_floating_point_literal: number,
    string_literal: string('template_substitution'),
    true: boolean,
    false: boolean,
    null_literal: constant(null),
    list_literal: list,
    set_or_map_literal: list,
    pair: pair('key', 'value'),
    named_argument: pair('#label', allBut('#label')),
    selected,
    cascade_section: other,
    const_object_expression: construction,
    new_expression: construction,
    assertion: keywordCall('assert', within(0, namedChildren)),
    if_null_expression: other,
    unary_expression: unary,
    postfix_expression: other,
    assignment_expression: assign('left', 'right'),
    static_final_declaration: (node, walker) =>
      [variable(node, walker)].flat().map((read) => ({ ...read, modifiers: ['const'] })),
    initialized_identifier: variable,
    initialized_variable_definition: assign('name', 'value'),
    enum_constant: assign('name', within('#argument_part', args)),
    if_statement: branch({ test: allBut('consequence', 'alternative'), body: 'consequence', otherwise: 'alternative' }),
    conditional_expression: branch({ test: 0, body: 'consequence', otherwise: 'alternative' }),
    for_statement: loop,
    while_statement: loop,
    do_statement: loop,
    switch_statement: clause('switch'),
    switch_expression: clause('switch'),
    switch_statement_case: clause('case', after(':')),
    switch_statement_default: clause('case', after(':')),
    switch_expression_case: clause('case', -1),
    try_statement: separateBlocks,
    handler: clause('catch', -1),
    return_statement: exit('return'),
    throw_expression: exit('throw'),
    rethrow_expression: exit('throw'),
    break_statement: jump,
    continue_statement: jump,
    function: func,
    function_signature: func,
    constructor_signature: func,
    function_expression: func,
    class_definition: classRule,
    mixin_declaration: classRule,
    // An extension is used through its members, and never by its name.
    extension_declaration: only('body'),
    enum_declaration: classRule,
    import_specification: imported,
  },
};
