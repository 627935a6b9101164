import type { Node } from 'web-tree-sitter';
import type { Kind } from '../kinds.ts';
import {
  byChild,
  C_COMMENTS,
  callableKind,
  childOfType,
  type Declaration,
  declare,
  field,
  type Language,
  mit,
  packGrammar,
  type Rule,
  titled,
} from './language.ts';

const TEST = /^(?:test|group|testWidgets|testGoldens|blocTest)$/;

/** The grammar puts a function's body beside its signature, and not inside it. */
function withBody(signature: Node, kind: Kind, at: Node | null): Declaration | null {
  const { parent } = signature;
  const node = parent?.type === 'method_signature' || parent?.type === 'declaration' ? parent : signature;
  const next = node.nextNamedSibling;
  return declare(kind, at, { node, ...(next?.type === 'function_body' && { last: next, body: next }) });
}

/** A named constructor, such as `Cart.empty`, goes by its last part. */
const constructorRule: Rule = (node) => {
  const names = node.namedChildren.filter(({ type }) => type === 'identifier');
  return withBody(node, 'constructor', names.at(-1) ?? null);
};

const accessor: Rule = (node) => withBody(node, 'property', field(node, 'name'));

const variable =
  (kind: Kind): Rule =>
  (node, { owner }) => {
    const statement = node.parent?.parent;
    const alone = statement?.type === 'declaration' && node.parent?.namedChildCount === 1;
    return declare(owner ? 'field' : kind, node.firstNamedChild, { node: alone ? statement : node });
  };

const test: Rule = (node) => {
  if (node.firstChild?.type !== 'identifier' || !TEST.test(node.firstChild.text)) return null;
  const list = childOfType(childOfType(childOfType(node, 'selector'), 'argument_part'), 'arguments');
  const [title, callback] = list?.namedChildren ?? [];
  return title && callback ? titled(title, field(callback.firstNamedChild, 'body') ?? callback) : null;
};

export const dart: Language = {
  name: 'dart',
  files: ['.dart'],
  comments: C_COMMENTS,
  reader: {
    wasm: packGrammar('dart'),
    licence: mit('2020-2023 UserNobody14 and others'),
    attributes: ['annotation'],
    terminator: ';',
    code: ['function_body', 'function_expression'],
    rules: {
      class_definition: 'class',
      mixin_declaration: byChild('class', 'identifier'),
      extension_declaration: 'object',
      extension_type_declaration: 'class',
      enum_declaration: 'enum',
      enum_constant: 'enummember',
      type_alias: byChild('class', 'type_identifier'),
      function_signature: (node, context) => withBody(node, callableKind(context), field(node, 'name')),
      operator_signature: (node) =>
        withBody(node, 'operator', node.children.find(({ type }) => type === 'operator')?.nextSibling ?? null),
      getter_signature: accessor,
      setter_signature: accessor,
      constructor_signature: constructorRule,
      constant_constructor_signature: constructorRule,
      factory_constructor_signature: constructorRule,
      static_final_declaration: variable('constant'),
      initialized_identifier: variable('variable'),
      expression_statement: test,
    },
  },
};
