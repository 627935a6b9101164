import { cRules } from './c-family.ts';
import { prepareC } from './c-prepare.ts';
import {
  blank,
  byChild,
  C_COMMENTS,
  childOfType,
  declare,
  field,
  type Language,
  mit,
  packGrammar,
  type Rule,
  titled,
  unquote,
} from './language.ts';

const TEST = /^[fx]?(?:describe|context|it)$/;

const ENUM_MACRO = /\btypedef NS_(?:(?:CLOSED_|ERROR_)?ENUM|OPTIONS) ?\([\w ]{1,60}, ?(?=\w)(\w{1,200})\)/g;
// Apple's annotations, which the grammar takes for names.
const ANNOTATION =
  /\b(?:NS_(?:ASSUME_NONNULL_\w+|SWIFT_\w+|DESIGNATED_INITIALIZER|UNAVAILABLE|REQUIRES_\w+|NOESCAPE)|API_(?:UN)?AVAILABLE|DEPRECATED_\w*ATTRIBUTE)\b(?:\((?:[^()\n]|\([^()\n]{0,80}\)){0,200}\))?/g;

const asPlainEnum = (macro: string, name: string): string => `${'enum'.padEnd(macro.length - name.length - 1)}${name} `;

const prepare = (text: string): string => prepareC(text).replace(ENUM_MACRO, asPlainEnum).replace(ANNOTATION, blank);

/** A method is named by its selector, as `addItem:count:`. */
const method: Rule = (node) => {
  const words = node.namedChildren.filter(({ type }) => type === 'identifier');
  const name = childOfType(node, 'method_parameter') ? words.map(({ text }) => `${text}:`).join('') : undefined;
  return declare('method', words[0], { name, body: childOfType(node, 'compound_statement') });
};

/** Quick, Kiwi and Specta write `it(@"title", ^{ … })`. */
const test: Rule = (node) => {
  const [title, block] = TEST.test(field(node, 'function')?.text ?? '')
    ? (field(node, 'arguments')?.namedChildren ?? [])
    : [];
  if (title?.type !== 'string_literal' || block?.type !== 'block_literal') return null;
  return { ...titled(title, block), name: unquote(title.text.replace(/^@/, '')) || title.text };
};

export const objectiveC: Language = {
  name: 'objective-c',
  files: ['.m', '.mm'],
  sharedFiles: { extension: '.h', mark: /^@(?:interface|protocol)\b|^#import\b/m },
  comments: C_COMMENTS,
  reader: {
    wasm: packGrammar('objc'),
    licence: mit('2023 Amaan Qureshi'),
    prepare,
    code: ['compound_statement'],
    rules: {
      ...cRules,
      class_interface: byChild('class', 'identifier'),
      class_implementation: byChild('class', 'identifier'),
      protocol_declaration: byChild('interface', 'identifier'),
      method_declaration: method,
      method_definition: method,
      property_declaration: (node) =>
        declare('property', node.descendantsOfType('struct_declarator')[0]?.descendantsOfType('identifier')[0]),
      call_expression: test,
    },
  },
};
