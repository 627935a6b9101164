import { C_COMMENTS, declareEach, field, type Language, mit, type Rule, vscodeGrammar } from './language.ts';

const fields: Rule = (node) =>
  declareEach(
    'field',
    node.childrenForFieldName('declarator').map((each) => field(each, 'name')),
  );

export const java: Language = {
  name: 'java',
  files: ['.java'],
  comments: C_COMMENTS,
  reader: {
    wasm: vscodeGrammar('java'),
    licence: mit('2017 Ayman Nadeem'),
    attributes: ['annotation', 'marker_annotation'],
    rules: {
      class_declaration: 'class',
      record_declaration: 'class',
      interface_declaration: 'interface',
      annotation_type_declaration: 'interface',
      annotation_type_element_declaration: 'method',
      enum_declaration: 'enum',
      enum_constant: 'enummember',
      method_declaration: 'method',
      constructor_declaration: 'constructor',
      compact_constructor_declaration: 'constructor',
      field_declaration: fields,
      constant_declaration: fields,
    },
  },
};
