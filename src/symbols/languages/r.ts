import {
  declare,
  field,
  type Language,
  mit,
  packGrammar,
  type Rule,
  titled,
  unquote,
  variableKind,
} from './language.ts';

const assignment: Rule = (node) => {
  if (!/^(?:<<?-|=)$/.test(field(node, 'operator')?.type ?? '')) return null;
  const [target, value] = [field(node, 'lhs'), field(node, 'rhs')];
  if (target?.type !== 'identifier' && target?.type !== 'string') return null;
  const name = unquote(target.text) || target.text;
  return value?.type === 'function_definition'
    ? declare('function', target, { name, body: field(value, 'body') })
    : declare(variableKind(name), target, { name });
};

const test: Rule = (node) => {
  if (!/^(?:test_that|describe|it)$/.test(field(node, 'function')?.text ?? '')) return null;
  const [title, code] = field(node, 'arguments')?.childrenForFieldName('argument') ?? [];
  return title?.firstChild?.type === 'string' && code ? titled(title, code) : null;
};

export const r: Language = {
  name: 'r',
  files: ['.r'],
  comments: ["#'", '#'],
  reader: {
    wasm: packGrammar('r'),
    licence: mit('2024 tree-sitter-r authors'),
    code: ['function_definition'],
    rules: { binary_operator: assignment, call: test },
  },
};
