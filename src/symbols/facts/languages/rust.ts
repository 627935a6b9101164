import type { Import, Syntax } from '../../../domain/syntax-facts.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import {
  binary,
  call,
  callOf,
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
import { boolean, number, string } from '../literals.ts';
import { namedChildren, type ParseNode, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, throwing } from '../statements.ts';
import type { FactRule, FactRules, Walker } from '../walker.ts';

const THROWING = ['panic', 'todo', 'unimplemented', 'unreachable', 'bail'];

/** A block's last expression is its value, unless a semicolon follows it. */
function returnsLast(body: ParseNode): boolean {
  const last = pickOne(body, -1);
  return last?.type !== 'expression_statement' || last.end === pickOne(last, 0)?.end;
}

function imports(node: ParseNode, walker: Walker, prefix: string[]): Import[] {
  const pathOf = (part: ParseNode | undefined) => [...prefix, ...(part ? walker.text(part).split('::') : [])];
  if (node.type === 'use_list') return namedChildren(node).flatMap((each) => imports(each, walker, prefix));
  const inner = pickOne(node, 'list');
  if (inner) return imports(inner, walker, pathOf(pickOne(node, 'path')));
  const alias = pickOne(node, 'alias');
  const path = pathOf(alias ? pickOne(node, 'path') : node);
  if (path.at(-1) === 'self') path.pop();
  const last = path.pop() ?? '';
  return [importOf(node, walker, path.join('.'), [[last, walker.text(alias) || last]])];
}

/** A macro's arguments are mere tokens. A name before brackets is taken for a call. */
const tokens: FactRule = (node, walker) => {
  const found: Syntax[] = [];
  for (const token of namedChildren(node)) {
    const before = found.at(-1);
    const read = walker.read(token);
    if (token.type === 'token_tree' && before?.kind === 'name')
      found[found.length - 1] = callOf(before, read, walker.span(token).endLine);
    else for (const each of read) found.push(each);
  }
  return found;
};

const macro: FactRule = (node, walker) =>
  callOf(walker.one(node, 0), walker.all(node, '#token_tree'), walker.span(node).endLine);

/** The `else` of a `let` runs only where the pattern does not fit. */
const letRule: FactRule = (node, walker) => {
  const otherwise = pickOne(node, 'alternative')
    ? branch({ test: 'pattern', body: 'alternative', negated: true })
    : nothing;
  return [assign('pattern', 'value')(node, walker), otherwise(node, walker)].flat();
};

const fn = callable({ returnsLast });
const loop = clause('loop');
const assignment = assign('left', 'right');
const declaration = assign('name', 'value');

export const rustFacts: FactRules = {
  decorators: ['attribute_item'],
  modifiers: ['visibility_modifier', 'function_modifiers'],
  nodes: {
    identifier: name,
    field_identifier: name,
    self: name,
    type_identifier: typeName,
    scoped_identifier: member('path', 'name'),
    scoped_type_identifier: member('path', 'name'),
    generic_function: only('function'),
    label: nothing,
    lifetime: nothing,
    inner_attribute_item: nothing,
    macro_definition: nothing,
    integer_literal: number,
    float_literal: number,
    string_literal: string(),
    raw_string_literal: string(),
    char_literal: string(),
    boolean_literal: boolean,
    array_expression: list,
    tuple_expression: list,
    unit_expression: list,
    field_initializer: pair('field', 'value'),
    shorthand_field_initializer: pair(0),
    field_expression: member('value', 'field'),
    index_expression: index(0, 1),
    call_expression: throwing(THROWING, call('function', within('arguments', namedChildren))),
    struct_expression: call('name', within('body', namedChildren)),
    macro_invocation: throwing(THROWING, macro),
    attribute: macro,
    token_tree: tokens,
    type_cast_expression: only('value'),
    range_expression: other,
    let_condition: other,
    binary_expression: binary,
    unary_expression: unary,
    assignment_expression: assignment,
    compound_assignment_expr: assignment,
    let_declaration: letRule,
    const_item: declaration,
    static_item: declaration,
    enum_variant: declaration,
    field_declaration: declaration,
    if_expression: branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' }),
    for_expression: loop,
    while_expression: loop,
    loop_expression: loop,
    match_expression: clause('switch'),
    match_arm: clause('case', 'value'),
    return_expression: exit('return'),
    break_expression: jump,
    continue_expression: jump,
    function_item: fn,
    function_signature_item: fn,
    closure_expression: fn,
    struct_item: classLike(),
    enum_item: classLike(),
    trait_item: classLike({ bases: within('bounds', namedChildren) }),
    impl_item: classLike({ name: (node) => pickOne(node, unionOf(within('type', 'type'), 'type')), bases: 'trait' }),
    mod_item: only('body'),
    use_declaration: (node, walker) => imports(pickOne(node, 'argument') ?? node, walker, []),
  },
};
