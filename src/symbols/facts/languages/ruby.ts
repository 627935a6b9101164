import { importing } from '../calls.ts';
import { callable, classLike } from '../declarations.ts';
import { binary, call, index, keywordCall, list, member, name, other, pair, unary } from '../expressions.ts';
import { adjacentStrings, bareText, boolean, constant, number, string } from '../literals.ts';
import { allBut, namedChildren, orEmpty, pickOne, unionOf, within } from '../parse-node.ts';
import { guardedByRescue } from '../rescue.ts';
import { assign, branch, clause, exit, jump, throwing } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';

const VISIBILITY = ['private', 'protected', 'public'];

const methodCall = call({ rule: member('receiver', 'method') }, unionOf(within('arguments', namedChildren), 'block'));
const anyCall = importing(['require', 'require_relative'], throwing(['raise', 'fail'], methodCall));

/** `private def total … end` is a call that declares a method. */
const callOrMethod: FactRule = (node, walker) => {
  const word = walker.text(pickOne(node, 'method'));
  const [method] = VISIBILITY.includes(word) ? walker.all(node, within('arguments', '#method')) : [];
  return method?.kind === 'function' ? { ...method, modifiers: [word] } : anyCall(node, walker);
};

const body = guardedByRescue('#rescue', '#else', '#ensure');
const symbol: FactRule = (node, walker) => constant(walker.text(node).slice(1))(node, walker);
const choice = { test: 'condition', body: unionOf('consequence', 'body'), otherwise: 'alternative' };
const method = callable({ body: orEmpty('body'), returnsLast: () => true });
const loop = clause('loop');
const assignment = assign('left', 'right');

export const rubyFacts: FactRules = {
  nodes: {
    identifier: (node, walker) => (walker.text(node) === 'raise' ? exit('throw') : name)(node, walker),
    constant: name,
    self: name,
    super: name,
    instance_variable: name,
    class_variable: name,
    global_variable: name,
    scope_resolution: member('scope', 'name'),
    integer: number,
    float: number,
    string: string('interpolation'),
    chained_string: adjacentStrings(),
    bare_string: bareText,
    heredoc_content: bareText,
    regex: bareText,
    simple_symbol: symbol,
    true: boolean,
    false: boolean,
    nil: constant(null),
    array: list,
    string_array: list,
    hash: list,
    pair: pair('key', 'value'),
    range: other,
    element_reference: index('object', allBut('object')),
    call: callOrMethod,
    yield: keywordCall('yield'),
    binary,
    unary,
    assignment,
    operator_assignment: assignment,
    if: branch(choice),
    elsif: branch(choice),
    if_modifier: branch(choice),
    conditional: branch(choice),
    unless: branch({ ...choice, negated: true }),
    unless_modifier: branch({ ...choice, negated: true }),
    for: loop,
    while: loop,
    until: loop,
    while_modifier: loop,
    until_modifier: loop,
    case: clause('switch', allBut('value')),
    case_match: clause('switch', allBut('value')),
    when: clause('case'),
    in_clause: clause('case'),
    begin: body,
    body_statement: body,
    rescue: clause('catch'),
    return: exit('return'),
    break: jump,
    next: jump,
    method,
    singleton_method: method,
    block: method,
    do_block: method,
    lambda: callable({ body: within('body', 'body'), returnsLast: () => true }),
    class: classLike({ bases: within('superclass', 0) }),
    module: classLike(),
  },
};
