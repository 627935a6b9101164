import { C_COMMENTS, callableKind, declare, field, type Language, mit, packGrammar } from './language.ts';

export const solidity: Language = {
  name: 'solidity',
  files: ['.sol'],
  comments: C_COMMENTS,
  reader: {
    wasm: packGrammar('solidity'),
    licence: mit('2020 Joran Honig'),
    rules: {
      contract_declaration: 'class',
      library_declaration: 'class',
      interface_declaration: 'interface',
      struct_declaration: 'struct',
      struct_member: 'field',
      enum_declaration: 'enum',
      enum_value: (node) => declare('enummember', node),
      event_definition: 'event',
      error_declaration: 'class',
      state_variable_declaration: 'field',
      constant_variable_declaration: 'constant',
      function_definition: (node, context) => declare(callableKind(context), field(node, 'name')),
      modifier_definition: 'method',
      constructor_definition: (node) => declare('constructor', node.firstChild),
      fallback_receive_definition: (node) => declare('method', node.firstChild),
    },
  },
};
