import { callable } from '../declarations.ts';
import { binary, call, index, list, member, name, only, pair, unary } from '../expressions.ts';
import { boolean, constant, number, string } from '../literals.ts';
import { namedChildren, orEmpty, type ParseNode, pickOne, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, throwing } from '../statements.ts';
import type { FactRules } from '../walker.ts';

const choice = branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' });
const loop = clause('loop');

/** `total` of `Cart.total` or `Cart:total`. */
const lastName = (path: ParseNode) => pickOne(path, 'method') ?? pickOne(path, 'field') ?? path;

const func = callable({ name: within('name', lastName), receiver: within('name', 'table'), body: orEmpty('body') });

export const luaFacts: FactRules = {
  nodes: {
    identifier: name,
    number,
    string: string(),
    true: boolean,
    false: boolean,
    nil: constant(null),
    table_constructor: list,
    field: (node, walker) => (pickOne(node, 'name') ? pair('name', 'value') : only('value'))(node, walker),
    dot_index_expression: member('table', 'field'),
    method_index_expression: member('table', 'method'),
    bracket_index_expression: index('table', 'field'),
    function_call: throwing(['error'], call('name', within('arguments', namedChildren))),
    binary_expression: binary,
    unary_expression: unary,
    assignment_statement: assign(within('#variable_list', 'name'), within('#expression_list', namedChildren)),
    if_statement: choice,
    elseif_statement: choice,
    for_statement: loop,
    while_statement: loop,
    repeat_statement: loop,
    return_statement: exit('return'),
    break_statement: jump,
    function_declaration: func,
    function_definition: func,
  },
};
