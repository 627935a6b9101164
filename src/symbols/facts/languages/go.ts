import { callable, classLike, importOf } from '../declarations.ts';
import { binary, call, index, list, member, name, nothing, pair, typeName, unary } from '../expressions.ts';
import { boolean, constant, number, string } from '../literals.ts';
import { namedChildren, pickOne, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, throwing } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

const imported: FactRule = (node, walker) => {
  const path = walker.text(pickOne(node, 'path')).slice(1, -1);
  return importOf(node, walker, path, [['*', walker.text(pickOne(node, 'name')) || (path.split('/').at(-1) ?? '')]]);
};

const assignment = assign(within('left', namedChildren), within('right', namedChildren));
const declaration = assign('name', within('value', namedChildren));
const switchRule = clause('switch', (node) => node.children.filter(({ type }) => type.endsWith('_case')));
const caseRule = clause('case', '#statement_list');

export const goFacts: FactRules = {
  nodes: {
    identifier: name,
    field_identifier: name,
    type_identifier: typeName,
    qualified_type: typeName,
    package_clause: nothing,
    int_literal: number,
    float_literal: number,
    interpreted_string_literal: string(),
    raw_string_literal: string(),
    rune_literal: string(),
    true: boolean,
    false: boolean,
    nil: constant(null),
    literal_value: list,
    composite_literal: (node, walker) =>
      /^(?:type_identifier|qualified_type|generic_type)$/.test(pickOne(node, 'type')?.type ?? '')
        ? call('type', within('body', namedChildren))(node, walker)
        : walker.all(node, 'body'),
    keyed_element: pair('key', 'value'),
    selector_expression: member('operand', 'field'),
    index_expression: index('operand', 'index'),
    call_expression: throwing(['panic'], call('function', within('arguments', namedChildren))),
    binary_expression: binary,
    unary_expression: unary,
    inc_statement: unary,
    dec_statement: unary,
    assignment_statement: assignment,
    short_var_declaration: assignment,
    send_statement: assign('channel', 'value'),
    const_spec: declaration,
    var_spec: declaration,
    field_declaration: assign('name', 'value'),
    if_statement: branch({ first: 'initializer', test: 'condition', body: 'consequence', otherwise: 'alternative' }),
    for_statement: clause('loop'),
    expression_switch_statement: switchRule,
    type_switch_statement: switchRule,
    select_statement: switchRule,
    expression_case: caseRule,
    type_case: caseRule,
    communication_case: caseRule,
    default_case: caseRule,
    labeled_statement: clause('case', -1),
    return_statement: exit('return'),
    break_statement: jump,
    continue_statement: jump,
    function_declaration: callable(),
    func_literal: callable(),
    method_elem: callable(),
    method_declaration: callable({ receiver: within('receiver', 0, 'type') }),
    type_spec: classLike({ body: 'type' }),
    import_spec: imported,
  },
};
