import type { Import } from '../../../domain/syntax-facts.ts';
import { callable, classLike, importOf } from '../declarations.ts';
import { binary, call, index, keywordCall, list, member, name, nothing, other, pair, unary } from '../expressions.ts';
import { adjacentStrings, boolean, constant, number, string } from '../literals.ts';
import { namedChildren, type ParseNode, pickAll, pickOne, within } from '../parse-node.ts';
import { assign, branch, clause, exit, jump, separateBlocks } from '../statements.ts';
import type { FactRule, FactRules, Walker } from '../walker.ts';

const importedNames = (node: ParseNode, walker: Walker): Import['names'] =>
  pickAll(node, 'name').map((each) => [
    walker.text(pickOne(each, 'name') ?? each),
    walker.text(pickOne(each, 'alias') ?? each),
  ]);

const importFrom: FactRule = (node, walker) => {
  const names = importedNames(node, walker);
  return importOf(node, walker, walker.text(pickOne(node, 'module_name')), names.length > 0 ? names : [['*', '*']]);
};

const choice = branch({ test: 'condition', body: 'consequence', otherwise: 'alternative' });
const assignment = assign('left', 'right');

export const pythonFacts: FactRules = {
  decorators: ['decorator'],
  nodes: {
    identifier: name,
    integer: number,
    float: number,
    string: string('interpolation'),
    concatenated_string: adjacentStrings(),
    format_specifier: nothing,
    true: boolean,
    false: boolean,
    none: constant(null),
    list,
    tuple: list,
    set: list,
    dictionary: list,
    expression_list: list,
    pair: pair('key', 'value'),
    keyword_argument: pair('name', 'value'),
    list_splat: other,
    dictionary_splat: other,
    list_comprehension: other,
    set_comprehension: other,
    dictionary_comprehension: other,
    generator_expression: other,
    with_clause: other,
    yield: other,
    attribute: member('object', 'attribute'),
    subscript: index('value', 'subscript'),
    call: call('function', (node) => {
      const args = pickOne(node, 'arguments');
      return args?.type === 'argument_list' ? namedChildren(args) : args;
    }),
    assert_statement: keywordCall('assert'),
    delete_statement: keywordCall('delete'),
    binary_operator: binary,
    boolean_operator: binary,
    comparison_operator: binary,
    not_operator: unary,
    unary_operator: unary,
    // A string that stands alone is a docstring.
    expression_statement: (node, walker) => walker.children(node).filter(({ kind }) => kind !== 'literal'),
    assignment,
    augmented_assignment: assignment,
    named_expression: assign('name', 'value'),
    if_statement: choice,
    elif_clause: choice,
    if_clause: branch({ test: 0 }),
    conditional_expression: branch({ test: 1, body: 0, otherwise: 2 }),
    for_statement: clause('loop'),
    while_statement: clause('loop'),
    match_statement: clause('switch'),
    case_clause: clause('case', 'consequence'),
    with_statement: separateBlocks,
    try_statement: separateBlocks,
    except_clause: clause('catch', '#block'),
    return_statement: exit('return'),
    raise_statement: exit('throw', 0),
    break_statement: jump,
    continue_statement: jump,
    function_definition: callable(),
    lambda: callable({ returnsLast: () => true }),
    class_definition: classLike({ bases: within('superclasses', namedChildren) }),
    import_statement: (node, walker) =>
      importedNames(node, walker).map(([module, alias]) => importOf(node, walker, module, [['*', alias]])),
    import_from_statement: importFrom,
    future_import_statement: nothing,
  },
};
