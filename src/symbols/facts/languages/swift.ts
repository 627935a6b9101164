import { withTrailingBlock } from '../calls.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import { call, index, list, member, name, nothing, only, other, pair, typeName, unary } from '../expressions.ts';
import { infix } from '../infix.ts';
import { boolean, constant, number, string, withHolesMarked } from '../literals.ts';
import { allBut, namedChildren, orEmpty, type ParseNode, pickAll, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, separateBlocks, throwing } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';
import { regroupSwift, SWIFT_INFIX } from './swift-regroup.ts';

const args = within('#call_suffix', unionOf(within('#value_arguments', namedChildren), '#lambda_literal'));
const plainCall = throwing(['fatalError', 'preconditionFailure'], withTrailingBlock(call(0, args)));

/** `items[0]` reads as a call. */
const callOrIndex: FactRule = (node, walker) => {
  const start = pickOne(node, '#call_suffix')?.start ?? 0;
  return (walker.text({ start, end: start + 1 }) === '[' ? index(0, args) : plainCall)(node, walker);
};

const transfer: FactRule = (node, walker) => {
  const keyword = node.children[0]?.type;
  return (keyword === 'return' ? exit('return') : keyword === 'throw_keyword' ? exit('throw', -1) : jump)(node, walker);
};

const dictionary: FactRule = (node, walker) => {
  const values = pickAll(node, 'value');
  const items = pickAll(node, 'key').flatMap((key, at) =>
    pair(
      () => key,
      () => values[at],
    )(key, walker),
  );
  return { kind: 'list', line: walker.line(node), items };
};

const elseAt = ({ children }: ParseNode) => children.findIndex(({ type }) => type === 'else');
const afterElse = (node: ParseNode) => (elseAt(node) < 0 ? [] : node.children.slice(elseAt(node) + 1));
const beforeElse = (node: ParseNode) => pickAll(node, allBut(afterElse)).filter(({ type }) => type === 'statements');

/** A body of one expression returns it. */
const isOneExpression = (body: ParseNode) => namedChildren(pickOne(body, '#statements') ?? body).length === 1;
// The grammar calls a type `name` too.
const parameters = within('#parameter', (parameter) => ({
  ...parameter,
  children: parameter.children.filter(({ field, type }) => field !== 'name' || type === 'simple_identifier'),
}));

const func: FactRule = (node, walker) => {
  const hasResult = node.children.some(({ type }) => type === '->');
  return callable({ parameters, ...(hasResult && { returnsLast: isOneExpression }) })(node, walker);
};

/** A computed property is a method, and any other is a field. */
const property: FactRule = (node, walker) => {
  const computed = callable({ body: 'computed_value', returnsLast: isOneExpression });
  if (pickOne(node, 'computed_value')) return computed(node, walker);
  return [assign('name', 'value')(node, walker), walker.all(node, '#willset_didset_block')].flat();
};

const classRule = classLike({ bases: '#inheritance_specifier' });

/** An extension builds on a type that is declared elsewhere, and need not be named to be used. */
const classOrExtension: FactRule = (node, walker) => {
  const extending = node.children.some(({ type }) => type === 'extension');
  return (extending ? classLike({ bases: unionOf('name', '#inheritance_specifier') }) : classRule)(node, walker);
};

const text = withHolesMarked('\\({})', string('interpolated_expression'));
const loop = clause('loop', '#statements');

export const swiftFacts: FactRules = {
  decorators: ['attribute'],
  modifiers: ['modifiers', 'visibility_modifier', 'member_modifier', 'property_modifier', 'inheritance_modifier'],
  keywords: ['nil', 'init'],
  regroup: regroupSwift,
  nodes: {
    ...Object.fromEntries(SWIFT_INFIX.map((type) => [type, infix(...SWIFT_INFIX)])),
    simple_identifier: name,
    self_expression: name,
    super_expression: name,
    user_type: typeName,
    directive: nothing,
    integer_literal: number,
    hex_literal: number,
    real_literal: number,
    line_string_literal: text,
    multi_line_string_literal: text,
    raw_string_literal: string(),
    boolean_literal: boolean,
    nil: constant(null),
    array_literal: list,
    dictionary_literal: dictionary,
    value_argument: pair('name', 'value'),
    navigation_expression: member('target', within('suffix', 'suffix')),
    call_expression: callOrIndex,
    constructor_expression: call(0, within('#constructor_suffix', '#value_arguments', namedChildren)),
    macro_invocation: call(0, args),
    attribute: call(0, allBut(0)),
    as_expression: only('expr'),
    check_expression: other,
    range_expression: other,
    prefix_expression: unary,
    assignment: assign('target', 'result'),
    property_declaration: property,
    enum_entry: assign('name', 'raw_value'),
    if_statement: branch({ test: 'condition', body: beforeElse, otherwise: afterElse }),
    guard_statement: branch({ test: 'condition', body: '#statements', negated: true }),
    ternary_expression: branch({ test: 'condition', body: 'if_true', otherwise: 'if_false' }),
    for_statement: loop,
    while_statement: loop,
    repeat_while_statement: loop,
    switch_statement: clause('switch', '#switch_entry'),
    switch_entry: clause('case', '#statements'),
    do_statement: separateBlocks,
    catch_block: clause('catch', '#statements'),
    control_transfer_statement: transfer,
    function_declaration: func,
    protocol_function_declaration: func,
    init_declaration: func,
    deinit_declaration: callable(),
    subscript_declaration: callable({ name: () => undefined, parameters, body: '#computed_property' }),
    lambda_literal: callable({
      parameters: within('type', '#lambda_function_type_parameters', namedChildren),
      body: orEmpty('#statements'),
      returnsLast: isOneExpression,
    }),
    class_declaration: classOrExtension,
    protocol_declaration: classRule,
    import_declaration: (node, walker) => importOf(node, walker, walker.text(pickOne(node, -1)), [['*', '*']]),
  },
};
