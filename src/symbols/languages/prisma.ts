import { byChild, C_COMMENTS, type Language, mit, packGrammar } from './language.ts';

export const prisma: Language = {
  name: 'prisma',
  files: ['.prisma'],
  comments: C_COMMENTS,
  reader: {
    wasm: packGrammar('prisma'),
    licence: mit('2022 Victor Quiroz'),
    rules: {
      model_declaration: byChild('struct', 'identifier'),
      view_declaration: byChild('struct', 'identifier'),
      type_declaration: byChild('struct', 'identifier'),
      column_declaration: byChild('field', 'identifier'),
      enum_declaration: byChild('enum', 'identifier'),
      enumeral: byChild('enummember', 'identifier'),
      datasource_declaration: byChild('object', 'identifier'),
      generator_declaration: byChild('object', 'identifier'),
    },
  },
};
