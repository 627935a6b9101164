import type { Node } from 'web-tree-sitter';
import {
  C_COMMENTS,
  childOfType,
  declare,
  declareEach,
  field,
  type Language,
  mit,
  type Rule,
  titled,
  vscodeGrammar,
} from './language.ts';

// Ginkgo and GoConvey name their tests as `t.Run` does.
const TEST = /^(?:[\w.()]{1,40}\.Run|[FPX]?(?:Describe|Context|When|It|Specify|DescribeTable)|Convey)$/;

const STRING_OR_NEW =
  /"(?:[^"\\\n]|\\.){0,1000}"|'\\?"'|(?<![\w.]|\) )new\((?!\*{0,4}(?:\[|<-|(?:map|chan|func|struct|interface)\b))/g;

/** Since Go 1.26, `new` takes a value too. The grammar allows only a type there, but any value in another call. */
const prepare = (text: string): string => text.replace(STRING_OR_NEW, (found) => (found === 'new(' ? 'NEW(' : found));

/** A lone spec owns its keyword. One of a bracketed group stands by itself. */
function extentOf(spec: Node): Node {
  const parent = spec.parent;
  return parent?.type.endsWith('_declaration') && parent.lastChild?.type !== ')' ? parent : spec;
}

const type: Rule = (node) => {
  const shape = field(node, 'type')?.type;
  const kind = shape === 'struct_type' ? 'struct' : shape === 'interface_type' ? 'interface' : 'class';
  return declare(kind, field(node, 'name'), { node: extentOf(node) });
};

const values =
  (kind: 'constant' | 'variable'): Rule =>
  (node) => {
    const names = node.childrenForFieldName('name').filter((name) => name.isNamed && name.text !== '_');
    return names.map((at) => ({ kind, at, node: extentOf(node) }));
  };

export const go: Language = {
  name: 'go',
  files: ['.go'],
  comments: C_COMMENTS,
  reader: {
    wasm: vscodeGrammar('go'),
    licence: mit('2014 Max Brunsfeld'),
    prepare,
    code: ['func_literal'],
    rules: {
      function_declaration: 'function',
      method_declaration: (node) => {
        const name = field(node, 'name');
        const receiver = field(node, 'receiver')?.descendantsOfType('type_identifier')[0];
        return declare('method', name, receiver && { name: `${receiver.text}.${name?.text}` });
      },
      method_elem: (node, { owner }) => (owner?.kind === 'interface' ? declare('method', field(node, 'name')) : null),
      type_spec: type,
      type_alias: type,
      field_declaration: (node, { owner }) =>
        owner?.kind === 'struct' ? declareEach('field', node.childrenForFieldName('name')) : null,
      const_spec: values('constant'),
      var_spec: values('variable'),
      call_expression: (node) => {
        const list = field(node, 'arguments');
        const title = list?.firstNamedChild;
        if (!title?.type.endsWith('string_literal') || !TEST.test(field(node, 'function')?.text ?? '')) return null;
        const callback = childOfType(list, 'func_literal');
        return callback && titled(title, field(callback, 'body'));
      },
    },
  },
};
