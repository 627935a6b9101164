import type { Node } from 'web-tree-sitter';
import { tidyDocstring } from '../doc-comment.ts';
import type { Kind } from '../kinds.ts';
import { childOfType, declare, field, type Language, packGrammar, type Rule, titled } from './language.ts';

const MODULES = new Map<string, Kind>([
  ['defmodule', 'module'],
  ['defprotocol', 'interface'],
  ['defimpl', 'object'],
]);
const FUNCTION = /^def(?:p|macrop?|guardp?|delegate|np?)?$/;
const TEST = /^(?:test|describe|property|feature)$/;
const DOCUMENTATION = /^(?:module|type)?doc$/;
const RESERVED =
  /^(?:(?:module|type)?doc|spec|typep?|opaque|(?:macro)?callback|behaviour|impl|derive|deprecated|(?:module|describe)?tag|compile|dialyzer|enforce_keys|optional_callbacks|before_compile)$/;

const firstArgument = (call: Node | null) => childOfType(call, 'arguments')?.firstNamedChild ?? null;

/** The `doc` of `@doc "…"`. */
const attributeName = (node: Node): Node | null =>
  node.type === 'unary_operator' && node.firstChild?.type === '@' ? field(field(node, 'operand'), 'target') : null;

/** The text of the attribute with this name, among those that `step` leads to. */
function documentation(
  name: string,
  first: Node | null | undefined,
  step: 'nextNamedSibling' | 'previousNamedSibling',
) {
  for (let node = first, steps = 0; node && steps < 10 && attributeName(node); node = node[step], steps++) {
    const text = childOfType(firstArgument(field(node, 'operand')), 'quoted_content')?.text;
    if (text && attributeName(node)?.text === name) return tidyDocstring(text.split('\n'));
  }
  return null;
}

/** Every definition is a call of a macro. */
const definition: Rule = (node) => {
  const target = field(node, 'target');
  const [word, first] = [target?.type === 'identifier' ? target.text : '', firstArgument(node)];
  if (!first || !word) return null;
  const body = childOfType(node, 'do_block');
  const kind = MODULES.get(word);
  if (kind)
    return declare(kind, first, {
      body,
      docstring: documentation('moduledoc', body?.firstNamedChild, 'nextNamedSibling'),
    });
  if (TEST.test(word)) return first.type === 'string' ? titled(first, body) : null;
  if (!FUNCTION.test(word)) return null;
  const head = field(first, 'operator')?.type === 'when' ? field(first, 'left') : first;
  const docstring = documentation('doc', node.previousNamedSibling, 'previousNamedSibling');
  return declare('function', field(head, 'target') ?? field(head, 'operator') ?? head, { body, docstring });
};

export const elixir: Language = {
  name: 'elixir',
  files: ['.ex', '.exs'],
  comments: ['#'],
  reader: {
    wasm: packGrammar('elixir'),
    licence: 'Apache License 2.0',
    otherComments: { unary_operator: (node) => DOCUMENTATION.test(attributeName(node)?.text ?? '') },
    rules: {
      call: definition,
      unary_operator: (node) => {
        const name = attributeName(node);
        return name && !RESERVED.test(name.text) ? declare('constant', name) : null;
      },
    },
  },
};
