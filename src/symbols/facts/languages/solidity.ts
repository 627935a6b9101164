import type { Syntax } from '../../../domain/syntax-facts.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import { call, index, keywordCall, list, member, name, nothing, pair, typeName, unary } from '../expressions.ts';
import { infix } from '../infix.ts';
import { boolean, number, string } from '../literals.ts';
import { type ParseNode, pickAll, pickOne, unionOf, within } from '../parse-node.ts';
import { suffixInside } from '../regroup.ts';
import { assign, branch, clause, exit, jump, separateBlocks } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

const UNITS: Record<string, number> = {
  minutes: 60,
  hours: 3600,
  days: 86_400,
  weeks: 604_800,
  gwei: 1e9,
  ether: 1e18,
};

/** `30 days` is a number of seconds. */
const numberWithUnit: FactRule = (node, walker) => {
  const value = UNITS[walker.text(pickOne(node, '#number_unit'))];
  return [number(node, walker)].flat().map((left): Syntax => {
    const { line } = left;
    return value ? { kind: 'binary', line, op: '*', left, right: { kind: 'literal', line, value } } : left;
  });
};

const revert: FactRule = (node, walker) => ({
  kind: 'throw',
  line: walker.line(node),
  value: walker.joined(node, [call('error', within('#revert_arguments', '#call_argument'))(node, walker)].flat()),
});

const imported: FactRule = (node, walker) => {
  const names = pickAll(node, 'import_name').map((each) => walker.text(each));
  const from = walker.text(pickOne(node, 'source'));
  return importOf(
    node,
    walker,
    from,
    (names.length > 0 ? names : ['*']).map((each) => [each, each]),
  );
};

const unwrapped = (node: ParseNode): ParseNode =>
  node.type === 'expression' && node.children[0] ? { ...node.children[0], field: node.field } : node;

const withSuffixInside = suffixInside(
  ['member_expression', 'array_access', 'call_expression'],
  ['binary_expression', 'unary_expression', 'ternary_expression'],
);

const func = callable({ parameters: '#parameter' });

/** Foundry expects a test whose name starts with `testFail` to revert. */
const funcOrFailingTest: FactRule = (node, walker) =>
  [func(node, walker)].flat().map((read) => {
    if (read.kind !== 'function' || !read.body || !read.name?.startsWith('testFail')) return read;
    const expectation: Syntax = {
      kind: 'call',
      line: read.line,
      endLine: read.line,
      callee: 'vm.expectRevert',
      args: [],
    };
    return { ...read, body: [expectation, ...read.body] };
  });

const classRule = classLike({ bases: within('#inheritance_specifier', 'ancestor') });
const assignment = assign('left', 'right');
const declaration = assign('name', 'value');
const loop = clause('loop');

export const solidityFacts: FactRules = {
  decorators: ['modifier_invocation'],
  modifiers: ['visibility', 'override_specifier', 'virtual'],
  regroup: (children) => children.map(unwrapped).map(withSuffixInside),
  nodes: {
    identifier: name,
    user_defined_type: typeName,
    pragma_directive: nothing,
    assembly_statement: keywordCall('assembly'),
    yul_identifier: name,
    number_literal: numberWithUnit,
    string: string(),
    boolean_literal: boolean,
    inline_array_expression: list,
    tuple_expression: list,
    call_struct_argument: pair('name', 'value'),
    member_expression: member('object', 'property'),
    array_access: index('base', 'index'),
    call_expression: call('function', '#call_argument'),
    emit_statement: call('name', '#call_argument'),
    modifier_invocation: call(0, '#call_argument'),
    binary_expression: infix('binary_expression'),
    unary_expression: unary,
    update_expression: unary,
    assignment_expression: assignment,
    augmented_assignment_expression: assignment,
    variable_declaration_statement: assign(
      unionOf(within('#variable_declaration', 'name'), '#variable_declaration_tuple'),
      'value',
    ),
    state_variable_declaration: declaration,
    constant_variable_declaration: declaration,
    struct_member: declaration,
    if_statement: branch({
      test: 'condition',
      body: (node) => pickOne(node, 'body'),
      otherwise: (node) => pickAll(node, 'body').slice(1),
    }),
    ternary_expression: branch({ test: 0, body: 1, otherwise: 2 }),
    for_statement: loop,
    while_statement: loop,
    do_while_statement: loop,
    try_statement: separateBlocks,
    catch_clause: clause('catch'),
    return_statement: exit('return'),
    revert_statement: revert,
    break_statement: jump,
    continue_statement: jump,
    function_definition: funcOrFailingTest,
    modifier_definition: func,
    constructor_definition: func,
    fallback_receive_definition: func,
    contract_declaration: classRule,
    interface_declaration: classRule,
    library_declaration: classRule,
    struct_declaration: classRule,
    import_directive: imported,
  },
};
