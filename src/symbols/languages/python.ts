import type { Node } from 'web-tree-sitter';
import { tidyDocstring } from '../doc-comment.ts';
import {
  callableKind,
  declare,
  field,
  isLoneString,
  type Language,
  mit,
  variableKind,
  vscodeGrammar,
} from './language.ts';

function docstringOf(node: Node): string | null {
  const statement = field(node, 'body')?.firstNamedChild;
  const literal = statement?.type === 'expression_statement' ? statement.firstNamedChild : statement;
  if (literal?.type !== 'string') return null;
  const text = literal.text.slice(literal.firstChild?.text.length, -(literal.lastChild?.text.length ?? 1));
  // The first line starts at the quotes, so it says nothing about the indentation.
  const [first = '', ...rest] = text.split('\n');
  const gap = rest[0]?.trim() === '' ? [''] : [];
  return tidyDocstring([first.trim(), ...gap, tidyDocstring(rest) ?? '']);
}

const definition = (node: Node) => ({
  docstring: docstringOf(node),
  body: node.children.find((child) => child.type === ':'),
});

export const python: Language = {
  name: 'python',
  files: ['.py', '.pyi', '.pyw'],
  comments: ['#'],
  reader: {
    wasm: vscodeGrammar('python'),
    licence: mit('2016 Max Brunsfeld'),
    wrappers: ['decorated_definition'],
    otherComments: { expression_statement: isLoneString('string', 'concatenated_string') },
    attributes: ['decorator'],
    rules: {
      class_definition: (node) => declare('class', field(node, 'name'), definition(node)),
      function_definition: (node, context) => declare(callableKind(context), field(node, 'name'), definition(node)),
      type_alias_statement: (node) => declare('class', node.descendantsOfType('identifier')[0]),
      assignment: (node, { owner, local }) => {
        const name = local ? null : field(node, 'left');
        return name?.type === 'identifier' ? declare(owner ? 'field' : variableKind(name.text), name) : null;
      },
    },
  },
};
