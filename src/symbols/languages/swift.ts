import type { Node } from 'web-tree-sitter';
import type { Kind } from '../kinds.ts';
import {
  blank,
  C_COMMENTS,
  callableKind,
  childOfType,
  declare,
  declareEach,
  field,
  type Language,
  mit,
  type Rule,
  titled,
} from './language.ts';

const KINDS: Record<string, Kind> = { struct: 'struct', enum: 'enum', extension: 'object' };
const QUICK_TEST = /^[fx]?(?:describe|context|it)$/;

/** The grammar cannot read `#if` in every place where Swift allows it, and we list the code of all branches anyway. */
const prepare = (text: string): string => text.replace(/^[ \t]*#(?:if|elseif|else|endif)\b[^\n/]*/gm, blank);

/** Swift Testing's `@Test("title")`. */
function titleOf(declaration: Node): Node | null {
  const attributes = childOfType(declaration, 'modifiers')?.namedChildren ?? [];
  return childOfType(
    attributes.find(({ text }) => text.startsWith('@Test(')),
    'line_string_literal',
  );
}

const func: Rule = (node, context) => {
  const title = titleOf(node);
  return title ? titled(title, field(node, 'body')) : declare(callableKind(context), field(node, 'name'));
};

const property: Rule = (node, { owner }) => {
  const names = node.childrenForFieldName('name').map((pattern) => field(pattern, 'bound_identifier'));
  const constant = childOfType(node, 'value_binding_pattern')?.text === 'let';
  return declareEach(owner ? 'property' : constant ? 'constant' : 'variable', names);
};

const byKeyword =
  (kind: Kind, keyword: string): Rule =>
  (node) =>
    declare(
      kind,
      node.children.find(({ type }) => type === keyword),
    );

const quickTest: Rule = (node) => {
  if (node.firstChild?.type !== 'simple_identifier' || !QUICK_TEST.test(node.firstChild.text)) return null;
  const title = field(childOfType(node.lastChild, 'value_arguments')?.firstNamedChild, 'value');
  const block = childOfType(node.lastChild, 'lambda_literal');
  return title && block && titled(title, block);
};

export const swift: Language = {
  name: 'swift',
  files: ['.swift'],
  comments: C_COMMENTS,
  reader: {
    // The build in our usual pack keeps state between files, and then fails on every `#`.
    wasm: '@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm',
    licence: mit('2021 alex-pinkus'),
    prepare,
    attributes: ['attribute'],
    code: ['statements'],
    rules: {
      class_declaration: (node) =>
        declare(KINDS[field(node, 'declaration_kind')?.type ?? ''] ?? 'class', field(node, 'name')),
      protocol_declaration: 'interface',
      typealias_declaration: 'class',
      associatedtype_declaration: 'class',
      enum_entry: (node) => declareEach('enummember', node.childrenForFieldName('name')),
      function_declaration: func,
      protocol_function_declaration: 'method',
      init_declaration: 'constructor',
      deinit_declaration: byKeyword('method', 'deinit'),
      subscript_declaration: byKeyword('method', 'subscript'),
      property_declaration: property,
      protocol_property_declaration: property,
      call_expression: quickTest,
    },
  },
};
