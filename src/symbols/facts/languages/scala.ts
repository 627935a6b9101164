import type { Syntax } from '../../../domain/syntax-facts.ts';
import { testCall, withTrailingBlock } from '../calls.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import { call, callOf, list, member, name, nothing, only, other, pair, typeName, unary } from '../expressions.ts';
import { infix } from '../infix.ts';
import { boolean, constant, number, string } from '../literals.ts';
import { allBut, namedChildren, pickAll, pickOne, unionOf, within } from '../parse-node.ts';
import { assign, branch, clause, exit, separateBlocks } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

const TEST_WORDS = new Map([
  ['in', 'test'],
  ['ignore', 'test.skip'],
]);

/** `"title" in { … }`, and `it should "title" in { … }`. */
const testOrInfix: FactRule = (node, walker) => {
  const callee = TEST_WORDS.get(walker.text(pickOne(node, 'operator')));
  const title = callee ? walker.all(node, unionOf(within('left', '#string'), '#string')).at(-1) : undefined;
  if (title?.kind !== 'literal') return infix('infix_expression')(node, walker);
  return testCall(node, walker, String(title.value), walker.all(node, 'right'), callee);
};

/** In brackets, `name = value` names an argument. A block that is no lambda is passed as code, too. */
const invocation: FactRule = (node, walker) => {
  const given = pickOne(node, 'arguments');
  const read = (argument: typeof node) =>
    argument.type === 'assignment_expression'
      ? pair('left', 'right')(argument, walker)
      : walker.one(node, () => argument);
  const body = given && given.type !== 'arguments' ? walker.read(given) : null;
  const asCode = (code: Syntax[]): Syntax[] =>
    code.length === 1 && code[0]?.kind === 'function'
      ? code
      : [{ kind: 'function', ...walker.span(given ?? node), parameters: [], body: code }];
  const args = body ? asCode(body) : namedChildren(given).flatMap(read);
  return callOf(walker.one(node, 'function'), args, walker.span(node).endLine);
};

const imported: FactRule = (node, walker) => {
  const path = pickAll(node, 'path').map((part) => walker.text(part));
  const chosen = pickAll(node, unionOf(within('#namespace_selectors', namedChildren), '#namespace_wildcard'));
  const names = chosen.length > 0 ? chosen.map((each) => walker.text(each).replace(/^_$/, '*')) : [path.pop() ?? ''];
  const aliases = names.map((text): [string, string] => [text.split(' ')[0] ?? '', text.split(' ').at(-1) ?? '']);
  return importOf(node, walker, path.join('.'), aliases);
};

/** A method's last expression is its result, unless it is declared to have none. */
const method: FactRule = (node, walker) =>
  callable({ returnsLast: () => walker.text(pickOne(node, 'return_type')) !== 'Unit' })(node, walker);

/** `???` throws this error. */
const notImplemented: FactRule = (node, walker) => {
  const line = walker.line(node);
  return walker.text(node) === '???'
    ? { kind: 'throw', line, value: { kind: 'name', line, name: 'NotImplementedError' } }
    : [];
};

const classRule = classLike({ bases: within('extend', 'type'), body: unionOf('class_parameters', 'body') });
const value = assign(unionOf('pattern', 'name'), 'value');

export const scalaFacts: FactRules = {
  decorators: ['annotation'],
  modifiers: ['modifiers', 'access_modifier'],
  nodes: {
    identifier: name,
    type_identifier: typeName,
    generic_function: only('function'),
    package_identifier: nothing,
    operator_identifier: notImplemented,
    integer_literal: number,
    floating_point_literal: number,
    string: string(),
    character_literal: string(),
    interpolated_string_expression: only(-1),
    interpolated_string: string('interpolation'),
    boolean_literal: boolean,
    null_literal: constant(null),
    tuple_expression: list,
    field_expression: member('value', 'field'),
    call_expression: withTrailingBlock(invocation),
    instance_expression: call(0, unionOf(within('arguments', namedChildren), '#template_body')),
    annotation: call('name', within('arguments', namedChildren)),
    enumerator: other,
    infix_expression: testOrInfix,
    prefix_expression: unary,
    assignment_expression: assign('left', 'right'),
    val_definition: value,
    var_definition: value,
    val_declaration: value,
    var_declaration: value,
    simple_enum_case: value,
    class_parameter: assign('name', 'default_value'),
    if_expression: branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' }),
    for_expression: clause('loop'),
    while_expression: clause('loop'),
    match_expression: clause('switch'),
    case_clause: clause('case'),
    try_expression: separateBlocks,
    catch_clause: clause('catch', namedChildren),
    return_expression: exit('return'),
    throw_expression: exit('throw'),
    function_definition: method,
    function_declaration: method,
    lambda_expression: callable({
      parameters: within('parameters', (node) => (node.type === 'bindings' ? namedChildren(node) : node)),
      body: allBut('parameters'),
      returnsLast: () => true,
    }),
    class_definition: classRule,
    object_definition: classRule,
    trait_definition: classRule,
    enum_definition: classRule,
    import_declaration: imported,
  },
};
