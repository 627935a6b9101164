import { byChild, C_COMMENTS, type Language, mit, packGrammar } from './language.ts';

export const protobuf: Language = {
  name: 'protobuf',
  id: 'proto',
  files: ['.proto'],
  comments: C_COMMENTS,
  reader: {
    wasm: packGrammar('proto'),
    licence: mit('2024-2025 Mohammad Ashar Khan'),
    rules: {
      message: byChild('struct', 'message_name'),
      field: byChild('field', 'identifier'),
      map_field: byChild('field', 'identifier'),
      oneof_field: byChild('field', 'identifier'),
      enum: byChild('enum', 'enum_name'),
      enum_field: byChild('enummember', 'identifier'),
      service: byChild('interface', 'service_name'),
      rpc: byChild('method', 'rpc_name'),
    },
  },
};
