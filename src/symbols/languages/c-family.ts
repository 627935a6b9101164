import type { Node } from 'web-tree-sitter';
import type { Kind } from '../kinds.ts';
import { prepareC } from './c-prepare.ts';
import {
  C_COMMENTS,
  type Context,
  callableKind,
  type Declaration,
  declare,
  field,
  type Grammar,
  type Language,
  mit,
  packGrammar,
  type Rule,
  titled,
  variableKind,
  vscodeGrammar,
} from './language.ts';

const TEST_MACRO = /^(?:(?:TYPED_)?TEST(?:_[FP])?|BOOST_(?:AUTO|FIXTURE)_TEST_CASE|START_TEST)$/;
const TITLED_MACRO =
  /^(?:(?:TEMPLATE_)?TEST_CASE(?:_METHOD|_FIXTURE)?|TEST_SUITE|SCENARIO|SECTION|SUBCASE|GIVEN|WHEN|THEN)$/;

/** A declarator wraps its name in pointers, arrays and calls. It declares a function if the innermost is a call. */
function unwrap(declarator: Node): { name: Node; call: Node | null } {
  let name = declarator;
  let call: Node | null = null;
  while (name.type.endsWith('_declarator')) {
    const inner =
      field(name, 'declarator') ?? name.namedChildren.find(({ type }) => /declarator|identifier|_name$/.test(type));
    if (!inner) break;
    if (name.type === 'function_declarator') call = name;
    else if (name.type !== 'parenthesized_declarator') call = null;
    name = inner;
  }
  return { name, call: name.type === 'operator_cast' ? name : call };
}

/** `Cart.total` for `Cart<T>::total`, so that a definition is named as its declaration in the class is. */
function qualified(name: Node): { at: Node; name: string } {
  const parts: string[] = [];
  let at = name;
  for (let inner = field(at, 'name'); inner; inner = field(at, 'name')) {
    const scope = field(at, 'scope');
    if (scope) parts.push((field(scope, 'name') ?? scope).text);
    at = inner;
  }
  return { at, name: [...parts, at.type === 'operator_cast' ? at.text.split('(')[0] : at.text].join('.') };
}

function callable(name: Node, call: Node, context: Context): Declaration {
  const words = TEST_MACRO.test(name.text) ? (field(call, 'parameters')?.namedChildren ?? []) : [];
  const last = words.at(-1);
  if (last) return { kind: 'function', at: last, name: words.map(({ text }) => text).join('.') };
  const found = qualified(name);
  const [own, type = context.owner?.name] = found.name.split('.').reverse();
  const kind =
    own === type && (found.name.includes('.') || context.owner?.kind !== 'namespace')
      ? 'constructor'
      : found.name.includes('.')
        ? 'method'
        : callableKind(context);
  return { kind, ...found };
}

const declarators: Rule = (node, context) => {
  // In code, `Cart cart(items);` reads as a function's declaration.
  if (context.local && node.type !== 'function_definition') return null;
  return node.childrenForFieldName('declarator').flatMap((declarator) => {
    const { name, call } = unwrap(declarator);
    if (call) return callable(name, call, context);
    if (node.type === 'function_definition') return [];
    const kind = node.type === 'field_declaration' ? 'field' : variableKind(name.text);
    // In `struct cart { … } current;`, the struct is a symbol of its own.
    return { kind, ...qualified(name), node: field(field(node, 'type'), 'body') ? declarator : node };
  });
};

const SHAPES: Record<string, Kind> = {
  class_specifier: 'class',
  struct_specifier: 'struct',
  union_specifier: 'struct',
  enum_specifier: 'enum',
};

const shape: Rule = (node) => {
  const name = field(node, 'name');
  if (!name || !field(node, 'body') || node.parent?.type === 'type_definition') return null;
  return { kind: SHAPES[node.type] ?? 'class', ...qualified(name) };
};

const typedef: Rule = (node) => {
  const declarator = field(node, 'declarator');
  const type = field(node, 'type');
  return declare(SHAPES[type?.type ?? ''] ?? 'class', declarator && unwrap(declarator).name, {
    body: field(type, 'body'),
  });
};

/** Catch2's and doctest's `TEST_CASE("title") { … }` reads as a call, and then a block. */
const titledTest: Rule = (node) => {
  const call = node.firstNamedChild;
  if (call?.type !== 'call_expression' || !TITLED_MACRO.test(field(call, 'function')?.text ?? '')) return null;
  const title = field(call, 'arguments')?.namedChildren.find(({ type }) => type === 'string_literal');
  const block = node.nextNamedSibling;
  return title && block?.type === 'compound_statement' ? { ...titled(title, block), last: block } : null;
};

export const cRules: Grammar['rules'] = {
  function_definition: declarators,
  declaration: declarators,
  field_declaration: declarators,
  type_definition: typedef,
  struct_specifier: shape,
  union_specifier: shape,
  enum_specifier: shape,
  enumerator: 'enummember',
  preproc_def: (node) => (field(node, 'value') ? declare('constant', field(node, 'name')) : null),
  preproc_function_def: (node) => declare('function', field(node, 'name'), { body: field(node, 'value') }),
};

export const c: Language = {
  name: 'c',
  files: ['.c'],
  comments: C_COMMENTS,
  reader: {
    wasm: packGrammar('c'),
    licence: mit('2014 Max Brunsfeld'),
    code: ['compound_statement'],
    rules: cRules,
    prepare: prepareC,
  },
};

export const cpp: Language = {
  name: 'cpp',
  // A header may be either language, and this grammar reads nearly all of C too.
  files: ['.cpp', '.cc', '.cxx', '.c++', '.h', '.hpp', '.hh', '.hxx', '.ipp', '.inl'],
  comments: C_COMMENTS,
  reader: {
    wasm: vscodeGrammar('cpp'),
    licence: mit('2014 Max Brunsfeld'),
    code: ['compound_statement'],
    wrappers: ['template_declaration'],
    prepare: prepareC,
    rules: {
      ...cRules,
      class_specifier: shape,
      namespace_definition: 'namespace',
      alias_declaration: 'class',
      concept_definition: 'interface',
      expression_statement: titledTest,
    },
  },
};
