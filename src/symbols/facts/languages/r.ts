import type { Syntax } from '../../../domain/syntax-facts.ts';
import { importing, mapCalls, testCall } from '../calls.ts';
import { callable } from '../declarations.ts';
import { binary, call, index, member, name, other, pair, unary } from '../expressions.ts';
import { boolean, constant, number, string } from '../literals.ts';
import { pickOne, within } from '../parse-node.ts';
import { assign, branch, clause, jump, throwing } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

const args = within('arguments', 'argument');

const plainCall = mapCalls(call('function', args), (found): Syntax => {
  const [value] = found.args;
  return found.callee === 'return' ? { kind: 'return', line: found.line, ...(value && { value }) } : found;
});

const callOrTest: FactRule = (node, walker) => {
  const isTest = /^(?:test_that|it)$/.test(walker.text(pickOne(node, 'function')));
  const title = isTest ? walker.one(node, within('arguments', 0)) : null;
  if (title?.kind === 'literal')
    return testCall(node, walker, String(title.value), walker.all(node, within('arguments', -1)));
  return importing(['source'], throwing(['stop', 'abort', 'rlang.abort', 'cli.cli_abort'], plainCall))(node, walker);
};

const operator: FactRule = (node, walker) => {
  const { type = '', named = false } = node.children[1] ?? {};
  if (['<-', '<<-', '='].includes(type)) return assign('lhs', 'rhs')(node, walker);
  // Pipes and formulas.
  return (named || ['|>', '~', 'special'].includes(type) ? other : binary)(node, walker);
};

const loop = clause('loop');

export const rFacts: FactRules = {
  nodes: {
    identifier: name,
    return: name,
    integer: number,
    float: number,
    string: string(),
    true: boolean,
    false: boolean,
    null: constant(null),
    argument: pair('name', 'value'),
    extract_operator: member('lhs', 'rhs'),
    namespace_operator: member('lhs', 'rhs'),
    subset: index('function', args),
    subset2: index('function', args),
    call: callOrTest,
    binary_operator: operator,
    unary_operator: unary,
    if_statement: branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' }),
    for_statement: loop,
    while_statement: loop,
    repeat_statement: loop,
    break: jump,
    next: jump,
    function_definition: callable({ parameters: within('parameters', 'parameter'), returnsLast: () => true }),
  },
};
