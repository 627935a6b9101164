import type { Node } from 'web-tree-sitter';
import { blank, C_COMMENTS, declare, field, type Language, mit, packGrammar, type Rule, unquote } from './language.ts';

/** A value of several lines is no part of the signature. */
function key(name: Node | null, value: Node | null) {
  const long = value && value.endPosition.row > value.startPosition.row;
  return name && declare('key', name, { name: unquote(name.text) || name.text, body: long ? value : null });
}

const pair: Rule = (node) => key(field(node, 'key'), field(node, 'value'));

const STRING_OR_COMMENT = /"[^"\\\n]*(?:\\.[^"\\\n]*){0,10000}"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const TRAILING_COMMA = /,(?=(?:\s|\/\/.*\n|\/\*[^*]*\*\/){0,10000}[\]}])/;
const TOKEN = new RegExp(`${STRING_OR_COMMENT.source}|${TRAILING_COMMA.source}`, 'g');

/** Settings files often end a list with a comma, which the grammar does not allow. */
const withoutTrailingCommas = (text: string): string => text.replace(TOKEN, (found) => (found === ',' ? ' ' : found));

export const json: Language = {
  name: 'json',
  files: ['.json', '.jsonc'],
  comments: C_COMMENTS,
  reader: {
    wasm: packGrammar('json'),
    licence: mit('2014 Max Brunsfeld'),
    prepare: withoutTrailingCommas,
    rules: { pair },
  },
};

/** Helm charts and other templates are YAML only once `{{ … }}` is filled in. A line of nothing else is dropped. */
const withoutTemplates = (text: string): string =>
  text.replace(/^[ \t]*\{\{.*\}\}[ \t]*$/gm, blank).replace(/\{\{[^{}\n]*\}\}/g, (hole) => 'x'.repeat(hole.length));

export const yaml: Language = {
  name: 'yaml',
  files: ['.yaml', '.yml'],
  comments: ['#'],
  reader: {
    wasm: packGrammar('yaml'),
    licence: mit('2024 tree-sitter-grammars contributors; 2019-2021 Ika'),
    prepare: withoutTemplates,
    // A block of text is most often a shell script.
    otherComments: { block_scalar: /(?<!\S)# .*/g },
    rules: { block_mapping_pair: pair, flow_pair: pair },
  },
};

/** A table runs on to its last entry, and not over the comment that heads the next. */
const table: Rule = (node) => {
  const found = key(node.firstNamedChild, null);
  return found && { ...found, last: node.children.findLast(({ type }) => type !== 'comment') };
};

export const toml: Language = {
  name: 'toml',
  files: ['.toml', 'Pipfile'],
  comments: ['#'],
  reader: {
    wasm: packGrammar('toml'),
    licence: mit('Ika'),
    rules: { table, table_array_element: table, pair: (node) => key(node.firstNamedChild, node.namedChild(1)) },
  },
};
