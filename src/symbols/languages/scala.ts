import {
  C_COMMENTS,
  callableKind,
  declare,
  field,
  type Language,
  mit,
  packGrammar,
  type Rule,
  titled,
} from './language.ts';

const TEST_CALL = /^(?:test|it|describe|suite|property|ignore|[Ss]cenario|[Ff]eature)$/;
const TEST_WORD = /^(?:in|ignore|should|must|can|when|-|>>)$/;

const method: Rule = (node, context) => {
  const name = field(node, 'name');
  return declare(name?.text === 'this' ? 'constructor' : callableKind(context), name);
};

const value: Rule = (node, { owner }) => {
  const name = field(node, 'pattern') ?? field(node, 'name');
  return name?.type === 'identifier' ? declare(owner ? 'field' : 'variable', name) : null;
};

/** `test("title") { … }`. */
const testCall: Rule = (node) => {
  const head = field(node, 'function');
  const title = head?.type === 'call_expression' ? field(head, 'arguments')?.firstNamedChild : null;
  const known = title?.type.includes('string') && TEST_CALL.test(field(head, 'function')?.text ?? '');
  return title && known ? titled(title, field(node, 'arguments')) : null;
};

/** `"title" in { … }`, and `it should "title" in { … }`. */
const testSentence: Rule = (node) => {
  const [left, block] = [field(node, 'left'), field(node, 'right')];
  if (block?.type !== 'block' || !TEST_WORD.test(field(node, 'operator')?.text ?? '')) return null;
  const title = left?.type === 'infix_expression' ? field(left, 'right') : left;
  return title?.type.includes('string') ? titled(title, block) : null;
};

export const scala: Language = {
  name: 'scala',
  files: ['.scala', '.sc', '.sbt'],
  comments: C_COMMENTS,
  reader: {
    wasm: packGrammar('scala'),
    licence: mit('2018 Max Brunsfeld and GitHub'),
    attributes: ['annotation'],
    code: ['block', 'lambda_expression', 'case_block'],
    rules: {
      class_definition: 'class',
      object_definition: 'object',
      package_object: 'object',
      given_definition: 'object',
      trait_definition: 'interface',
      enum_definition: 'enum',
      simple_enum_case: 'enummember',
      full_enum_case: 'enummember',
      type_definition: 'class',
      function_definition: method,
      function_declaration: method,
      val_definition: value,
      var_definition: value,
      val_declaration: value,
      var_declaration: value,
      call_expression: testCall,
      infix_expression: testSentence,
    },
  },
};
