import type { Kind } from '../kinds.ts';
import {
  C_COMMENTS,
  childOfType,
  declare,
  declareEach,
  field,
  type Language,
  mit,
  type Rule,
  vscodeGrammar,
} from './language.ts';

const variables =
  (kind: Kind): Rule =>
  (node) => {
    const declarators = childOfType(node, 'variable_declaration')?.namedChildren.filter(
      ({ type }) => type === 'variable_declarator',
    );
    return declareEach(kind, declarators?.map((each) => field(each, 'name')) ?? []);
  };

const operator =
  (part: string): Rule =>
  (node) =>
    declare('operator', field(node, part), { name: `operator ${field(node, part)?.text}` });

export const csharp: Language = {
  name: 'csharp',
  files: ['.cs', '.csx'],
  comments: C_COMMENTS,
  reader: {
    wasm: vscodeGrammar('c-sharp'),
    licence: mit('2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors'),
    attributes: ['attribute_list'],
    rules: {
      namespace_declaration: 'namespace',
      file_scoped_namespace_declaration: 'namespace',
      class_declaration: 'class',
      record_declaration: 'class',
      struct_declaration: 'struct',
      interface_declaration: 'interface',
      enum_declaration: 'enum',
      enum_member_declaration: 'enummember',
      delegate_declaration: 'function',
      method_declaration: 'method',
      local_function_statement: 'function',
      constructor_declaration: 'constructor',
      destructor_declaration: (node) =>
        declare('method', field(node, 'name'), { name: `~${field(node, 'name')?.text}` }),
      property_declaration: 'property',
      indexer_declaration: (node) =>
        declare(
          'property',
          node.children.find(({ type }) => type === 'this'),
        ),
      operator_declaration: operator('operator'),
      conversion_operator_declaration: operator('type'),
      event_declaration: 'event',
      event_field_declaration: variables('event'),
      field_declaration: variables('field'),
    },
  },
};
