import { tidyDocstring } from '../doc-comment.ts';
import type { Kind } from '../kinds.ts';
import { childOfType, declare, type Language, mit, packGrammar, type Rule, unquote } from './language.ts';

const definition =
  (kind: Kind): Rule =>
  (node) => {
    const description = childOfType(node, 'description');
    const docstring = description && tidyDocstring(unquote(description.text).split('\n'));
    return declare(kind, childOfType(node, 'name', 'enum_value', 'fragment_name'), { docstring });
  };

export const graphql: Language = {
  name: 'graphql',
  files: ['.graphql', '.graphqls', '.gql'],
  comments: ['#'],
  reader: {
    wasm: packGrammar('graphql'),
    licence: mit('2025 Joohwan Oh'),
    attributes: ['description'],
    otherComments: { description: () => true },
    code: ['arguments_definition'],
    rules: {
      object_type_definition: definition('class'),
      object_type_extension: definition('class'),
      input_object_type_definition: definition('struct'),
      input_object_type_extension: definition('struct'),
      interface_type_definition: definition('interface'),
      interface_type_extension: definition('interface'),
      enum_type_definition: definition('enum'),
      enum_type_extension: definition('enum'),
      union_type_definition: definition('class'),
      scalar_type_definition: definition('class'),
      directive_definition: definition('function'),
      field_definition: definition('field'),
      input_value_definition: definition('field'),
      enum_value_definition: definition('enummember'),
      operation_definition: definition('function'),
      fragment_definition: definition('function'),
    },
  },
};
