import type { Node } from 'web-tree-sitter';
import {
  childOfType,
  declare,
  field,
  type Language,
  mit,
  packGrammar,
  type Rule,
  titled,
  variableKind,
} from './language.ts';

const TEST = /^(?:describe|context|it|spec|test|pending|insulate|expose)$/;

/** `Cart.total` for both `Cart.total` and `Cart:total`. */
function functionNamed(name: Node | null, definition: Node) {
  const at = field(name, 'method') ?? field(name, 'field') ?? name;
  const kind = name?.type === 'method_index_expression' ? 'method' : 'function';
  return declare(kind, at, { name: name?.text.replace(':', '.'), body: field(definition, 'parameters')?.nextSibling });
}

const assignment: Rule = (node, { local }) => {
  const name = childOfType(node, 'variable_list')?.firstNamedChild ?? null;
  const value = childOfType(node, 'expression_list')?.firstNamedChild;
  if (value?.type === 'function_definition') return functionNamed(name, value);
  if (local || name?.type !== 'identifier' || field(value, 'name')?.text === 'require') return null;
  return declare(variableKind(name.text), name);
};

const test: Rule = (node) => {
  const callee = field(node, 'name');
  if (callee?.type !== 'identifier' || !TEST.test(callee.text)) return null;
  const [title, callback] = field(node, 'arguments')?.namedChildren ?? [];
  return title?.type === 'string' && callback
    ? titled(title, field(callback, 'parameters')?.nextSibling ?? null)
    : null;
};

export const lua: Language = {
  name: 'lua',
  files: ['.lua'],
  comments: ['---', '--'],
  reader: {
    wasm: packGrammar('lua'),
    licence: mit('2021 Munif Tanjim'),
    wrappers: ['variable_declaration'],
    code: ['block'],
    rules: {
      function_declaration: (node) => functionNamed(field(node, 'name'), node),
      assignment_statement: assignment,
      field: (node) => {
        const value = field(node, 'value');
        return value?.type === 'function_definition' ? functionNamed(field(node, 'name'), value) : null;
      },
      function_call: test,
    },
  },
};
