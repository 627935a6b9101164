import { childOfType, declare, type Language, mit, packGrammar, type Rule } from './language.ts';

/** An at-rule is named by all that stands before its block, as `@media print`. */
const atRule: Rule = (node) => {
  const body = childOfType(node, 'block', 'keyframe_block_list');
  return (
    body && declare('namespace', node.firstChild, { name: node.text.slice(0, body.startIndex - node.startIndex), body })
  );
};

export const css: Language = {
  name: 'css',
  files: ['.css'],
  comments: ['/*'],
  reader: {
    wasm: packGrammar('css'),
    licence: mit('2018 Max Brunsfeld'),
    rules: {
      rule_set: (node) => declare('class', childOfType(node, 'selectors'), { body: childOfType(node, 'block') }),
      media_statement: atRule,
      supports_statement: atRule,
      keyframes_statement: atRule,
      at_rule: atRule,
      declaration: ({ firstChild: name }) => (name?.text.startsWith('--') ? declare('variable', name) : null),
    },
  },
};
