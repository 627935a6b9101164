import type { Kind } from '../kinds.ts';
import {
  callableKind,
  childOfType,
  declare,
  field,
  type Language,
  mit,
  packGrammar,
  type Rule,
  titled,
} from './language.ts';

const TYPES: Record<string, Kind> = {
  struct_declaration: 'struct',
  union_declaration: 'struct',
  opaque_declaration: 'struct',
  enum_declaration: 'enum',
  error_set_declaration: 'enum',
};

/** A type is a constant whose value is a `struct` or the like. */
const variable: Rule = (node) => {
  const keyword = node.children.find(({ type }) => type === 'const' || type === 'var');
  const value = node.lastNamedChild;
  if (!keyword || value?.text.startsWith('@import(')) return null;
  const kind = TYPES[value?.type ?? ''] ?? (keyword.type === 'const' ? 'constant' : 'variable');
  return declare(kind, childOfType(node, 'identifier'));
};

export const zig: Language = {
  name: 'zig',
  files: ['.zig'],
  comments: ['//'],
  reader: {
    wasm: packGrammar('zig'),
    licence: mit('2024 Amaan Qureshi'),
    code: ['block'],
    rules: {
      variable_declaration: variable,
      function_declaration: (node, context) => declare(callableKind(context), field(node, 'name')),
      container_field: (node, { owner }) =>
        declare(owner?.kind === 'enum' ? 'enummember' : 'field', field(node, 'name')),
      test_declaration: (node) => {
        const title = childOfType(node, 'string', 'identifier');
        return title && titled(title, childOfType(node, 'block'));
      },
    },
  },
};
