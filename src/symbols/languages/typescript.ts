import type { Node } from 'web-tree-sitter';
import type { Kind } from '../kinds.ts';
import {
  C_COMMENTS,
  declare,
  field,
  type Grammar,
  isLoneString,
  type Language,
  mit,
  type Rule,
  unquote,
  vscodeGrammar,
} from './language.ts';
import { callbackName } from './script-callbacks.ts';

const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function'];

const isFunction = (node: Node | null): boolean => FUNCTIONS.includes(node?.type ?? '');

/** An arrow function's body may be a mere expression, which then stays in its signature. */
function blockOf(value: Node | null): Node | null {
  const body = field(value, 'body');
  return body?.type === 'statement_block' || body?.type === 'class_body' ? body : null;
}

/** A name with a value is a function or a class where the value is one, and otherwise of the kind `data`. */
function bound(name: Node | null, value: Node | null, callable: Kind, data: Kind | null, node?: Node) {
  const kind = isFunction(value) ? callable : value?.type === 'class' ? 'class' : data;
  const body = kind === data ? null : blockOf(value);
  return kind && name ? declare(kind, name, { name: unquote(name.text), node, body }) : null;
}

const variable: Rule = (node, { local }) => {
  const value = field(node, 'value');
  if (local && !isFunction(value) && value?.type !== 'class') return null;
  const name = field(node, 'name');
  const statement = node.parent;
  if (name?.type !== 'identifier' || !statement || statement.parent?.type === 'for_statement') return null;
  if (field(value, 'function')?.text === 'require') return null;
  const data = statement.firstChild?.type === 'const' ? 'constant' : 'variable';
  return bound(name, value, 'function', data, statement.namedChildCount === 1 ? statement : node);
};

const method: Rule = (node) => {
  const name = field(node, 'name');
  if (!name || node.parent?.type === 'object_type') return null;
  const accessor = node.children.some((child) => child.type === 'get' || child.type === 'set');
  const kind = name.text === 'constructor' ? 'constructor' : accessor ? 'property' : 'method';
  return declare(kind, name, { name: unquote(name.text) });
};

const assignment: Rule = (node) => {
  const value = field(node, 'right');
  const target = field(node, 'left');
  if (target?.type !== 'member_expression') return null;
  const found = bound(field(target, 'property'), value, 'function', null);
  const type = field(target, 'object')?.text.match(/^([\w$]+)\.prototype$/)?.[1];
  return found && type ? { ...found, kind: 'method', name: `${type}.${found.name}` } : found;
};

const call: Rule = (node, { local }) => {
  const list = field(node, 'arguments');
  if (!list || list.namedChildCount < 2) return null;
  const [first, ...rest] = list.namedChildren.filter((child) => child.type !== 'comment');
  const direct = rest.find(isFunction);
  const callback = direct ?? rest.map((each) => field(each, 'arguments')?.firstNamedChild ?? null).find(isFunction);
  const name = first && callback && callbackName(field(node, 'function')?.text ?? '', first.text, local || !direct);
  return name ? declare('function', first, { name, body: blockOf(callback) }) : null;
};

const defaultExport: Rule = (node) => {
  const value = field(node, 'value');
  const keyword = value && node.children.find((child) => child.type === 'default');
  return keyword ? bound(keyword, value, 'function', value.type === 'identifier' ? null : 'variable') : null;
};

/** The parser leaves a function that is still being written as loose tokens. */
const unfinishedFunction: Rule = (node) => {
  const keyword = node.children.find((child) => child.type === 'function');
  const name = keyword?.nextSibling;
  return name?.type === 'identifier' ? declare('function', name, { node: keyword, last: node }) : null;
};

export const scriptGrammar = (name: string): Grammar => ({
  wasm: vscodeGrammar(name),
  licence: mit('2017 Max Brunsfeld'),
  code: [
    ...FUNCTIONS,
    'class_static_block',
    'method_definition',
    'if_statement',
    'for_statement',
    'for_in_statement',
    'while_statement',
    'try_statement',
  ],
  wrappers: ['export_statement', 'ambient_declaration', 'expression_statement'],
  attributes: ['decorator'],
  otherComments: { expression_statement: isLoneString('template_string') },
  terminator: ';',
  rules: {
    class_declaration: 'class',
    abstract_class_declaration: 'class',
    interface_declaration: 'interface',
    type_alias_declaration: 'class',
    enum_declaration: 'enum',
    enum_assignment: 'enummember',
    enum_body: (node) => node.childrenForFieldName('name').map((at) => ({ kind: 'enummember', at, node: at })),
    internal_module: 'namespace',
    module: (node) => declare('namespace', field(node, 'name'), { name: unquote(field(node, 'name')?.text ?? '') }),
    function_declaration: 'function',
    generator_function_declaration: 'function',
    function_signature: 'function',
    method_definition: method,
    method_signature: method,
    abstract_method_signature: method,
    property_signature: (node) =>
      node.parent?.type === 'interface_body' ? declare('property', field(node, 'name')) : null,
    public_field_definition: (node) => bound(field(node, 'name'), field(node, 'value'), 'method', 'property'),
    pair: (node, { local }) => (local ? null : bound(field(node, 'key'), field(node, 'value'), 'method', null)),
    variable_declarator: variable,
    assignment_expression: assignment,
    augmented_assignment_expression: assignment,
    call_expression: call,
    export_statement: defaultExport,
    ERROR: unfinishedFunction,
  },
});

const script = (name: string, id: string, files: string[], wasm: string): Language => ({
  name,
  id,
  files,
  comments: C_COMMENTS,
  reader: scriptGrammar(wasm),
});

export const scripts = [
  script('typescript', 'typescript', ['.ts', '.mts', '.cts'], 'typescript'),
  script('typescript', 'typescriptreact', ['.tsx'], 'tsx'),
  // The TSX grammar reads all JavaScript, and most Flow annotations too.
  script('javascript', 'javascript', ['.js', '.mjs', '.cjs'], 'tsx'),
  script('javascript', 'javascriptreact', ['.jsx'], 'tsx'),
];
