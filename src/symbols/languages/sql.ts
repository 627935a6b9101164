import type { Kind } from '../kinds.ts';
import { childOfType, declare, field, type Language, mit, packGrammar, type Rule } from './language.ts';

/** What a statement creates or alters, without its schema. */
const object =
  (kind: Kind): Rule =>
  (node) => {
    const reference = childOfType(node, 'object_reference');
    const at = field(reference, 'name') ?? childOfType(node, 'identifier');
    return declare(kind, at, {
      name: at?.text.replace(/^["`[]|["`\]]$/g, ''),
      body: childOfType(node, 'column_definitions', 'function_body'),
    });
  };

export const sql: Language = {
  name: 'sql',
  files: ['.sql'],
  comments: ['--', '/*'],
  reader: {
    wasm: packGrammar('sql'),
    licence: mit('2021 Derek Stride'),
    otherComments: { marginalia: () => true },
    terminator: ';',
    rules: {
      create_table: object('struct'),
      alter_table: object('struct'),
      create_view: object('struct'),
      create_materialized_view: object('struct'),
      create_type: object('class'),
      create_function: object('function'),
      create_trigger: object('event'),
      create_index: (node) => declare('key', field(node, 'column')),
      column_definition: 'field',
    },
  },
};
