import type { Node } from 'web-tree-sitter';
import { C_COMMENTS, callableKind, declare, field, type Language, mit, type Rule, vscodeGrammar } from './language.ts';

const fn: Rule = (node, context) => declare(callableKind(context), field(node, 'name'));

/** `Cart` of `&'a shop::Cart<T>`. */
function typeName(type: Node | null): Node | null {
  let node = type;
  for (let inner = node; inner; inner = field(inner, 'type') ?? field(inner, 'name')) node = inner;
  return node;
}

const CALL_LIKE_MACRO =
  /\b((?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|panic|bail|ensure|anyhow)!(?=\()/g;

/** The grammar leaves a macro's arguments unparsed. These macros take plain expressions, so they are read as calls. */
const prepare = (text: string): string => text.replace(CALL_LIKE_MACRO, '$1 ');

export const rust: Language = {
  name: 'rust',
  files: ['.rs'],
  comments: C_COMMENTS,
  reader: {
    wasm: vscodeGrammar('rust'),
    licence: mit('2017 Maxim Sokolov'),
    prepare,
    attributes: ['attribute_item'],
    rules: {
      mod_item: 'module',
      struct_item: 'struct',
      union_item: 'struct',
      enum_item: 'enum',
      enum_variant: 'enummember',
      trait_item: 'interface',
      type_item: 'class',
      associated_type: 'class',
      const_item: 'constant',
      static_item: 'variable',
      field_declaration: 'field',
      macro_definition: 'function',
      function_item: fn,
      function_signature_item: fn,
      // Named as its type, so that a method's path reads `Cart.total`.
      impl_item: (node) => declare('object', typeName(field(node, 'type'))),
    },
  },
};
