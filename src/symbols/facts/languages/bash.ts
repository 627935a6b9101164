import type { Syntax } from '../../../domain/syntax-facts.ts';
import { importing, mapCalls } from '../calls.ts';
import { callable } from '../declarations.ts';
import { binary, callOf, list, name, only, other, unary } from '../expressions.ts';
import { bareText, number, string } from '../literals.ts';
import { after, allBut, type ParseNode, pickAll, pickOne, unionOf } from '../parse-node.ts';
import { assign, branch, clause } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

const COMPARISONS: Record<string, string> = {
  '-eq': '==',
  '-ne': '!=',
  '-lt': '<',
  '-le': '<=',
  '-gt': '>',
  '-ge': '>=',
};

const command: FactRule = (node, walker) => {
  const callee = pickOne(node, 'name') ?? node;
  // `(( … ))` is a command whose name is a sum.
  if (pickOne(callee, '#arithmetic_expansion')) return walker.read(callee);
  const args = walker.each(node, allBut('name'));
  return callOf(walker.joined(node, [name(callee, walker)].flat()), args, walker.span(node).endLine);
};

/** The shell leaves a function or a loop by a command. */
const commandOrExit = mapCalls(command, (call): Syntax => {
  const [value] = call.args;
  if (call.callee === 'break' || call.callee === 'continue') return { kind: 'jump', line: call.line };
  if (call.callee === 'return') return { kind: 'return', line: call.line, ...(value && { value }) };
  const fails = call.callee === 'exit' && value?.kind === 'literal' && value.value !== 0;
  return fails ? { kind: 'throw', line: call.line, value: call } : call;
});

const comparison: FactRule = (node, walker) => {
  const word = pickOne(node, '#test_operator');
  const op = word ? COMPARISONS[walker.text(word)] : node.children.some(({ type }) => type === '=') && '==';
  if (!op) return (word ? other : binary)(node, walker);
  return {
    kind: 'binary',
    line: walker.line(node),
    op,
    left: walker.one(node, 'left'),
    right: walker.one(node, 'right'),
  };
};

/** `[ -z "$name" ]` is a test of its own, and no negation. */
const prefixed: FactRule = (node, walker) => (pickOne(node, '#test_operator') ? other : unary)(node, walker);

/** `"$limit"` is just that variable. */
const quoted: FactRule = (node, walker) => {
  const expansions = ['simple_expansion', 'expansion', 'command_substitution', 'arithmetic_expansion'];
  const alone = !pickOne(node, '#string_content') && pickOne(node, 0) && !pickOne(node, 1);
  return (alone ? only(0) : string(...expansions))(node, walker);
};

const otherwise = unionOf('#elif_clause', '#else_clause');
const body = (node: ParseNode) => pickAll(node, after('then')).filter(({ type }) => !type.endsWith('_clause'));
const choice = branch({ test: allBut(after('then')), body, otherwise });
const loop = clause('loop');

export const bashFacts: FactRules = {
  nodes: {
    variable_name: name,
    word: bareText,
    extglob_pattern: bareText,
    regex: bareText,
    heredoc_content: bareText,
    number,
    string: quoted,
    raw_string: string(),
    array: list,
    concatenation: other,
    command_substitution: other,
    list: binary,
    command: importing(['source', '.'], commandOrExit),
    negated_command: unary,
    binary_expression: comparison,
    unary_expression: prefixed,
    variable_assignment: assign('name', 'value'),
    if_statement: choice,
    elif_clause: choice,
    for_statement: loop,
    c_style_for_statement: loop,
    while_statement: loop,
    case_statement: clause('switch', '#case_item'),
    case_item: clause('case', allBut('value')),
    function_definition: callable(),
  },
};
