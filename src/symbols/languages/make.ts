import { childOfType, declare, type Language, mit, packGrammar } from './language.ts';

export const make: Language = {
  name: 'make',
  id: 'makefile',
  files: ['.mk', 'Makefile', 'makefile', 'GNUmakefile'],
  comments: ['#'],
  reader: {
    wasm: packGrammar('make'),
    licence: mit('2021 Alexandre A. Muller'),
    otherComments: { recipe: /(?<![^\s@])#.*/g },
    rules: {
      // Targets such as `.PHONY` are settings of make itself.
      rule: (node) => (/^\.[A-Z_]+\s*:/.test(node.text) ? null : declare('function', childOfType(node, 'targets'))),
      variable_assignment: 'variable',
      define_directive: 'variable',
    },
  },
};
