import { declare, field, type Language, mit, type Rule, titled, vscodeGrammar } from './language.ts';

const TEST =
  /^(?:[fx]?(?:describe|context|it|specify|example|scenario|feature)|test|should|shared_(?:examples(?:_for)?|context))$/;

const method: Rule = (node, { owner }) => {
  const name = field(node, 'name');
  const kind = name?.text === 'initialize' ? 'constructor' : owner ? 'method' : 'function';
  return declare(kind, name, { body: (field(node, 'parameters') ?? name)?.nextSibling });
};

const type =
  (kind: 'class' | 'module'): Rule =>
  (node) =>
    declare(kind, field(node, 'name'), { body: (field(node, 'superclass') ?? field(node, 'name'))?.nextSibling });

export const ruby: Language = {
  name: 'ruby',
  files: ['.rb', '.rake', '.gemspec', 'Rakefile'],
  comments: ['#'],
  reader: {
    wasm: vscodeGrammar('ruby'),
    licence: mit('2016 Rob Rix'),
    rules: {
      class: type('class'),
      module: type('module'),
      method,
      singleton_method: method,
      assignment: (node) =>
        field(node, 'left')?.type === 'constant' ? declare('constant', field(node, 'left')) : null,
      call: (node) => {
        const block = field(node, 'block');
        const title = block && field(node, 'arguments')?.firstNamedChild;
        return title && TEST.test(field(node, 'method')?.text ?? '') ? titled(title, block) : null;
      },
    },
  },
};
