import { callable, classLike } from '../declarations.ts';
import { call, list, member, name, pair } from '../expressions.ts';
import { constant, string } from '../literals.ts';
import { allBut, pickOne, unionOf, within } from '../parse-node.ts';
import { clause } from '../statements.ts';
import type { FactRule, FactRules } from '../walker.ts';
import { cParameters } from './c-declarations.ts';
import { cFacts } from './c-family.ts';

// The grammar reads these keywords as plain names.
const KEYWORDS = new Map([
  ['YES', constant(true)],
  ['NO', constant(false)],
  ['nil', constant(null)],
]);

/** The `@` before a string does not make it verbatim, as it does in C#. */
const text: FactRule = (node, walker) =>
  string()({ ...node, start: node.start + Number(node.children[0]?.type === '@') }, walker);

// A method, and a message that calls it, go by the first word of the selector.
const method = callable({ name: '#identifier', parameters: '#method_parameter', body: '#compound_statement' });

const classRule = classLike({
  name: '#identifier',
  bases: unionOf('superclass', within('#parameterized_arguments', '#type_name')),
  body: allBut('#identifier', '#parameterized_arguments'),
});

export const objectiveCFacts: FactRules = {
  ...cFacts,
  nodes: {
    ...cFacts.nodes,
    identifier: (node, walker) => (KEYWORDS.get(walker.text(node)) ?? name)(node, walker),
    string_literal: text,
    array_literal: list,
    dictionary_literal: list,
    dictionary_pair: pair((node) => {
      const key = pickOne(node, 0);
      return key?.type === 'string_literal' ? pickOne(key, 0) : key;
    }, -1),
    message_expression: call({ rule: member('receiver', 'method') }, allBut('receiver', 'method')),
    for_statement: clause('loop', -1),
    catch_clause: clause('catch', -1),
    method_declaration: method,
    method_definition: method,
    block_literal: callable({ parameters: within('#parameter_list', cParameters), body: '#compound_statement' }),
    class_interface: classRule,
    // Its bases are named in its interface, so any of its methods may be an override.
    class_implementation: classLike({ name: '#identifier', bases: 0, body: allBut('#identifier') }),
    protocol_declaration: classRule,
  },
};
