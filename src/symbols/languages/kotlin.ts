import { C_COMMENTS, callableKind, childOfType, declare, field, type Language, mit, unquote } from './language.ts';

export const kotlin: Language = {
  name: 'kotlin',
  files: ['.kt', '.kts'],
  comments: C_COMMENTS,
  reader: {
    wasm: '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
    licence: mit('2024 Amaan Qureshi'),
    attributes: ['annotation'],
    code: ['lambda_literal', 'anonymous_initializer', 'getter', 'setter'],
    rules: {
      class_declaration: (node) => {
        const kind = childOfType(node, 'enum_class_body')
          ? 'enum'
          : node.children.some(({ type }) => type === 'interface')
            ? 'interface'
            : 'class';
        return declare(kind, field(node, 'name'));
      },
      object_declaration: 'object',
      companion_object: (node) => {
        const name = field(node, 'name');
        return declare('object', name ?? node.children.find(({ type }) => type === 'companion'), {
          name: name?.text ?? 'Companion',
        });
      },
      type_alias: (node) => declare('class', childOfType(node, 'identifier')),
      enum_entry: (node) => declare('enummember', childOfType(node, 'identifier')),
      secondary_constructor: (node) =>
        declare(
          'constructor',
          node.children.find(({ type }) => type === 'constructor'),
        ),
      function_declaration: (node, context) => {
        // A test's title is its name, in backticks.
        const name = field(node, 'name');
        return declare(callableKind(context), name, {
          name: unquote(name?.text ?? ''),
          body: childOfType(node, 'function_body'),
        });
      },
      property_declaration: (node, { owner }) =>
        declare(owner ? 'property' : 'variable', childOfType(childOfType(node, 'variable_declaration'), 'identifier')),
    },
  },
};
