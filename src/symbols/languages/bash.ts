import { bundledGrammar, declare, field, type Language, variableKind } from './language.ts';

export const bash: Language = {
  name: 'bash',
  id: 'shellscript',
  files: ['.sh', '.bash'],
  comments: ['#'],
  reader: {
    wasm: bundledGrammar('bash'),
    wrappers: ['declaration_command'],
    rules: {
      function_definition: 'function',
      variable_assignment: (node, { local }) => {
        const name = field(node, 'name');
        if (local || name?.type !== 'variable_name') return null;
        const statement = node.parent?.type === 'declaration_command' ? node.parent : node;
        return statement.parent?.type === 'program' ? declare(variableKind(name.text), name) : null;
      },
    },
  },
};
