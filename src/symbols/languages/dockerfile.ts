import { childOfType, declare, field, type Language, mit, packGrammar, type Rule } from './language.ts';

/** A stage runs from its `FROM` to the last instruction before the next. Without a name it goes by its image. */
const stage: Rule = (node) => {
  let last = node;
  for (let next = node.nextNamedSibling; next && next.type !== node.type; next = next.nextNamedSibling)
    if (next.type !== 'comment') last = next;
  return declare('module', field(node, 'as') ?? childOfType(node, 'image_spec'), { last });
};

export const dockerfile: Language = {
  name: 'dockerfile',
  files: ['.dockerfile', 'Dockerfile', 'Containerfile'],
  comments: ['#'],
  reader: {
    wasm: packGrammar('dockerfile'),
    licence: mit('2021 Camden Cheek'),
    otherComments: { shell_fragment: /(?<!\S)# .*/g },
    rules: { from_instruction: stage, arg_instruction: 'variable', env_pair: 'variable' },
  },
};
