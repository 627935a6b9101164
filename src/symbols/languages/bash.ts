import { declare, field, type Language, mit, variableKind, vscodeGrammar } from './language.ts';

export const bash: Language = {
  name: 'bash',
  id: 'shellscript',
  files: ['.sh', '.bash'],
  comments: ['#'],
  reader: {
    wasm: vscodeGrammar('bash'),
    licence: mit('2017 Max Brunsfeld'),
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
