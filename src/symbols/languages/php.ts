import { childOfType, declare, field, type Language, mit, titled, vscodeGrammar } from './language.ts';

export const php: Language = {
  name: 'php',
  files: ['.php', '.phtml'],
  comments: ['//', '/*', '#'],
  reader: {
    wasm: vscodeGrammar('php'),
    licence: mit('2017 Josh Vera, GitHub; 2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White'),
    otherComments: { text: /<!--[\s\S]*?(?:-->|$)/g },
    attributes: ['attribute_list'],
    rules: {
      namespace_definition: 'namespace',
      class_declaration: 'class',
      trait_declaration: 'class',
      interface_declaration: 'interface',
      enum_declaration: 'enum',
      enum_case: 'enummember',
      function_definition: 'function',
      method_declaration: (node) =>
        declare(field(node, 'name')?.text === '__construct' ? 'constructor' : 'method', field(node, 'name')),
      property_element: (node) =>
        declare('property', childOfType(childOfType(node, 'variable_name'), 'name'), { node: node.parent ?? node }),
      const_element: (node) => declare('constant', childOfType(node, 'name'), { node: node.parent ?? node }),
      // Pest's tests.
      function_call_expression: (node) => {
        if (!/^(?:it|test|describe)$/.test(field(node, 'function')?.text ?? '')) return null;
        const [title, callback] = field(node, 'arguments')?.namedChildren ?? [];
        const body = field(callback?.firstNamedChild, 'body');
        return title && body ? titled(title, body) : null;
      },
    },
  },
};
