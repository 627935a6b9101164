import { bundledGrammar, C_COMMENTS, declareEach, field, type Language, type Rule } from './language.ts';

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
    wasm: bundledGrammar('java'),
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
