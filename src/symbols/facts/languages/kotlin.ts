import { withTrailingBlock } from '../calls.ts';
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
import { constant, number, string } from '../literals.ts';
import { after, allBut, namedChildren, orEmpty, type ParseNode, pickOne, unionOf, within } from '../parse-node.ts';
import { defaultsInto } from '../regroup.ts';
import { assign, branch, clause, exit, jump, separateBlocks, throwing } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

// The grammar reads these keywords as plain names.
const KEYWORDS = new Map([
  ['true', constant(true)],
  ['false', constant(false)],
  ['null', constant(null)],
  ['break', jump],
  ['continue', jump],
]);

const args = within('#value_arguments', namedChildren);
const returnsLast = (body: ParseNode) => !pickOne(body, '#block');
const parameters = within('#function_value_parameters', '#parameter');

const classRule = classLike({
  bases: within('#delegation_specifiers', namedChildren),
  body: unionOf('#primary_constructor', '#class_body', '#enum_class_body'),
});

const imported: FactRule = (node, walker) => {
  const path = walker.text(pickOne(node, 0)).split('.');
  const last = node.children.some(({ type }) => type === '*') ? '*' : (path.pop() ?? '');
  return importOf(node, walker, path.join('.'), [[last, walker.text(pickOne(node, 1)) || last]]);
};

/** A property with a getter is a method, and any other is a field. */
const property: FactRule = (node, walker) => {
  const [body, target] = [within('#getter', '#function_body'), within('#variable_declaration', 0)];
  if (pickOne(node, body)) return callable({ name: target, body, returnsLast })(node, walker);
  const value = unionOf(
    within(after('='), (each) => (each.type === 'setter' ? [] : each)),
    '#property_delegate',
  );
  return assign(unionOf(target, '#multi_variable_declaration'), value)(node, walker);
};

/** The grammar knows `${name}`, but leaves `$name` in the text. */
const template: FactRule = (node, walker) =>
  [string('interpolation')(node, walker)].flat().map((literal) => {
    if (literal.kind !== 'literal' || typeof literal.value !== 'string') return literal;
    const parts = [...(literal.parts ?? [])];
    const value = literal.value.replace(/\$([A-Za-z_]\w*)/g, (_, word) => {
      parts.push({ kind: 'name', line: literal.line, name: word });
      return '{}';
    });
    return { ...literal, value, ...(parts.length > 0 && { parts }) };
  });

const beforeElse = (node: ParseNode) => pickOne(node, allBut('condition', after('else')));

export const kotlinFacts: FactRules = {
  decorators: ['annotation'],
  modifiers: ['modifiers', 'visibility_modifier', 'member_modifier', 'property_modifier', 'inheritance_modifier'],
  regroup: defaultsInto('parameter'),
  nodes: {
    identifier: (node, walker) => (KEYWORDS.get(walker.text(node)) ?? name)(node, walker),
    this_expression: name,
    super_expression: name,
    user_type: typeName,
    package_header: nothing,
    number_literal: number,
    float_literal: number,
    string_literal: template,
    multiline_string_literal: template,
    character_literal: string(),
    collection_literal: list,
    value_argument: (node, walker) => (pickOne(node, after('=')) ? pair(0, -1) : only(-1))(node, walker),
    navigation_expression: member(0, -1),
    index_expression: index(0, allBut(0)),
    call_expression: throwing(['TODO', 'error'], withTrailingBlock(call(0, unionOf(args, '#annotated_lambda')))),
    constructor_invocation: call(0, args),
    infix_expression: call({ rule: member(0, 1) }, -1),
    as_expression: only('left'),
    is_expression: other,
    range_expression: other,
    binary_expression: binary,
    in_expression: binary,
    unary_expression: unary,
    assignment: assign('left', 'right'),
    property_declaration: property,
    class_parameter: assign('#identifier', after('=')),
    enum_entry: assign('#identifier', args),
    if_expression: branch({ test: 'condition', body: beforeElse, otherwise: after('else') }),
    for_statement: clause('loop', -1),
    while_statement: clause('loop', allBut('condition')),
    do_while_statement: clause('loop', allBut('condition')),
    when_expression: clause('switch', '#when_entry'),
    when_entry: clause('case', after('->')),
    try_expression: separateBlocks,
    catch_block: clause('catch', '#block'),
    return_expression: exit('return', allBut('label')),
    throw_expression: exit('throw'),
    function_declaration: callable({ parameters, body: '#function_body', returnsLast }),
    anonymous_function: callable({ parameters, body: '#function_body', returnsLast }),
    secondary_constructor: callable({ parameters, body: '#block' }),
    lambda_literal: callable({
      parameters: within('#lambda_parameters', namedChildren),
      body: orEmpty(allBut('#lambda_parameters')),
      returnsLast: () => true,
    }),
    class_declaration: classRule,
    object_declaration: classRule,
    // Its members are used by the name of the class around it.
    companion_object: only('#class_body'),
    import: imported,
  },
};
