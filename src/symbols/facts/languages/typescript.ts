import type { Import } from '../../../domain/syntax-facts.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import {
  binary,
  call,
  index,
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
import { bareText, boolean, constant, number, string } from '../literals.ts';
import { allBut, namedChildren, type ParseNode, pickAll, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, separateBlocks } from '../statements.ts';
import type { FactRule, FactRules, Walker } from '../walker.ts';

function importedNames(node: ParseNode, walker: Walker): Import['names'] {
  if (node.type === 'identifier') return [['default', walker.text(node)]];
  if (node.type.startsWith('namespace_')) return [['*', walker.text(pickOne(node, 0))]];
  if (!node.type.endsWith('_specifier')) return namedChildren(node).flatMap((child) => importedNames(child, walker));
  return [[walker.text(pickOne(node, 'name')), walker.text(pickOne(node, -1))]];
}

const imported = (node: ParseNode, walker: Walker): Import =>
  importOf(node, walker, walker.text(pickOne(node, 'source')), importedNames(node, walker));

const exported: FactRule = (node, walker) => {
  if (pickOne(node, 'declaration') || pickOne(node, 'value')) return walker.children(node);
  const found = imported(node, walker);
  return { ...found, names: found.names.length > 0 ? found.names : [['*', '*']], exported: true };
};

const invocation = (callee: string) =>
  call(callee, (node) => {
    const args = pickOne(node, 'arguments');
    return args?.type === 'arguments' ? namedChildren(args) : args;
  });

const element: FactRule = (node, walker) => (pickOne(node, 'name') ? call('name', 'attribute') : nothing)(node, walker);

const functionLike = callable({
  parameters: unionOf('parameter', within('parameters', namedChildren)),
  returnsLast: ({ type }) => type !== 'statement_block',
});

const heritage = within('#class_heritage', namedChildren, allBut('type_arguments'));
const classRule = classLike({ bases: unionOf(heritage, within('#extends_type_clause', namedChildren)) });
const choice = branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' });
const assignment = assign('left', 'right');
const declarator = assign('name', 'value');

export const typescriptFacts: FactRules = {
  decorators: ['decorator'],
  modifiers: ['accessibility_modifier', 'override_modifier'],
  nodes: {
    identifier: name,
    property_identifier: name,
    private_property_identifier: name,
    shorthand_property_identifier_pattern: name,
    this: name,
    super: name,
    type_identifier: typeName,
    number,
    string: string(),
    template_string: string('template_substitution'),
    regex: bareText,
    jsx_text: bareText,
    true: boolean,
    false: boolean,
    null: constant(null),
    undefined: constant(null),
    array: list,
    object: list,
    array_pattern: list,
    object_pattern: list,
    pair: pair('key', 'value'),
    shorthand_property_identifier: pair((node) => node),
    spread_element: other,
    member_expression: member('object', 'property'),
    subscript_expression: index('object', 'index'),
    call_expression: invocation('function'),
    new_expression: invocation('constructor'),
    jsx_element: other,
    jsx_opening_element: element,
    jsx_self_closing_element: element,
    jsx_closing_element: nothing,
    jsx_attribute: (node, walker) => pair(0, () => pickAll(node, allBut(0)))(node, walker),
    as_expression: only(0),
    satisfies_expression: only(0),
    yield_expression: other,
    binary_expression: binary,
    unary_expression: unary,
    update_expression: unary,
    assignment_expression: assignment,
    augmented_assignment_expression: assignment,
    object_assignment_pattern: assignment,
    variable_declarator: declarator,
    public_field_definition: declarator,
    property_signature: declarator,
    enum_assignment: declarator,
    if_statement: choice,
    ternary_expression: choice,
    for_statement: clause('loop'),
    for_in_statement: clause('loop'),
    while_statement: clause('loop'),
    do_statement: clause('loop'),
    switch_statement: clause('switch'),
    switch_case: clause('case'),
    switch_default: clause('case'),
    try_statement: separateBlocks,
    catch_clause: clause('catch'),
    return_statement: exit('return'),
    throw_statement: exit('throw'),
    break_statement: jump,
    continue_statement: jump,
    function_declaration: functionLike,
    generator_function_declaration: functionLike,
    function_expression: functionLike,
    generator_function: functionLike,
    arrow_function: functionLike,
    method_definition: functionLike,
    function_signature: functionLike,
    method_signature: functionLike,
    abstract_method_signature: functionLike,
    class: classRule,
    class_declaration: classRule,
    abstract_class_declaration: classRule,
    interface_declaration: classRule,
    enum_declaration: classRule,
    type_alias_declaration: classLike({ body: 'value' }),
    import_statement: imported,
    export_statement: exported,
  },
};
