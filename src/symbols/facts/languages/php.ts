import type { Syntax } from '../../../domain/syntax-facts.ts';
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
  other,
  pair,
  typeName,
  unary,
} from '../expressions.ts';
import { bareText, boolean, constant, number, string, withHolesMarked } from '../literals.ts';
import { after, allBut, namedChildren, pickAll, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, separateBlocks } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

const args = within('#arguments', namedChildren);

/** In a group, `use Shop\{Cart, Tax}`, the path starts before the clause. */
const imported: FactRule = (node, walker) => {
  const clauses = unionOf('#namespace_use_clause', within('body', namedChildren));
  const prefix = walker.text(pickOne(node, '#namespace_name'));
  return pickAll(node, clauses).map((each) => {
    const path = `${prefix}\\${walker.text(pickOne(each, 0))}`.split('\\').filter(Boolean);
    const last = path.pop() ?? '';
    return importOf(each, walker, path.join('.'), [[last, walker.text(pickOne(each, 'alias')) || last]]);
  });
};

/** The operator that joins strings, a full stop, is not among a node's children. */
const binaryOrJoin: FactRule = (node, walker) =>
  [binary(node, walker)]
    .flat()
    .map((read): Syntax => (read.kind === 'binary' ? { ...read, op: read.op || '+' } : read));

const interpolated = string(
  'variable_name',
  'member_access_expression',
  'member_call_expression',
  'subscript_expression',
);
const choice = branch({ test: 'condition', body: 'body', otherwise: 'alternative' });
const assignment = assign('left', 'right');
const loop = clause('loop');
const property = member('object', 'name');
const methodCall = call({ rule: property }, args);
const classRule = classLike({ bases: within(unionOf('#base_clause', '#class_interface_clause'), namedChildren) });

// A variable is named without its `$`, as it is in `$this->total`.
const parameters = within('parameters', namedChildren, (parameter) => ({
  ...parameter,
  children: parameter.children.map((child) =>
    child.type === 'variable_name' ? { ...child, start: child.start + 1 } : child,
  ),
}));

export const phpFacts: FactRules = {
  decorators: ['attribute_list'],
  modifiers: ['visibility_modifier', 'static_modifier', 'abstract_modifier', 'final_modifier', 'readonly_modifier'],
  nodes: {
    name,
    relative_scope: name,
    qualified_name: only(-1),
    named_type: typeName,
    namespace_definition: only('body'),
    declare_statement: nothing,
    integer: number,
    float: number,
    string: string(),
    encapsed_string: withHolesMarked('{{}}', interpolated),
    string_content: bareText,
    text: bareText,
    boolean,
    null: constant(null),
    array_creation_expression: list,
    array_element_initializer: (node, walker) => (pickOne(node, after('=>')) ? pair(0, -1) : only(0))(node, walker),
    argument: pair('name', allBut('name')),
    member_access_expression: property,
    nullsafe_member_access_expression: property,
    class_constant_access_expression: member(0, -1),
    scoped_property_access_expression: member('scope', within('name', 0)),
    subscript_expression: index(0, 1),
    function_call_expression: call('function', args),
    member_call_expression: methodCall,
    nullsafe_member_call_expression: methodCall,
    scoped_call_expression: call({ rule: member('scope', 'name') }, args),
    object_creation_expression: call(0, args),
    attribute: call(0, args),
    echo_statement: keywordCall('echo'),
    unset_statement: keywordCall('delete'),
    cast_expression: only('value'),
    yield_expression: other,
    binary_expression: binaryOrJoin,
    unary_op_expression: unary,
    update_expression: unary,
    assignment_expression: assignment,
    augmented_assignment_expression: assignment,
    const_element: assign(0, after('=')),
    property_element: assign('name', 'default_value'),
    enum_case: assign('name', 'value'),
    if_statement: choice,
    else_if_clause: choice,
    conditional_expression: choice,
    for_statement: loop,
    foreach_statement: loop,
    while_statement: loop,
    do_statement: loop,
    switch_statement: clause('switch'),
    match_expression: clause('switch'),
    case_statement: clause('case', allBut('value')),
    default_statement: clause('case', namedChildren),
    match_conditional_expression: clause('case', 'return_expression'),
    match_default_expression: clause('case', 'return_expression'),
    try_statement: separateBlocks,
    catch_clause: clause('catch'),
    return_statement: exit('return'),
    throw_expression: exit('throw'),
    break_statement: jump,
    continue_statement: jump,
    function_definition: callable({ parameters }),
    method_declaration: callable({ parameters }),
    anonymous_function: callable({ parameters }),
    arrow_function: callable({ parameters, returnsLast: () => true }),
    class_declaration: classRule,
    interface_declaration: classRule,
    trait_declaration: classRule,
    enum_declaration: classRule,
    namespace_use_declaration: imported,
  },
};
