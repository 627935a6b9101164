import { childOfType, declare, type Language, packGrammar, type Rule, unquote } from './language.ts';

/** Named as other blocks refer to it, such as `aws_s3_bucket.logs` or `module.network`. */
const block: Rule = (node) => {
  const words = node.namedChildren.filter(({ type }) => type === 'identifier' || type === 'string_lit');
  const name = words
    .map(({ text }) => unquote(text))
    .join('.')
    .replace(/^resource\./, '');
  return declare('struct', words.at(-1), { name, body: childOfType(node, 'block_start') });
};

export const terraform: Language = {
  name: 'terraform',
  files: ['.tf', '.tfvars', '.tofu', '.hcl'],
  comments: ['#', '//', '/*'],
  reader: {
    wasm: packGrammar('terraform'),
    licence: 'Apache License 2.0',
    rules: {
      block,
      // Other attributes are the details of their block.
      attribute: (node, { owner }) =>
        !owner || owner.name === 'locals' ? declare('variable', node.firstNamedChild) : null,
    },
  },
};
