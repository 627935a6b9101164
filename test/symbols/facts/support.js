const many = (nodes = [], between = ', ') => nodes.map(print).join(between);
const block = (nodes) => `{ ${many(nodes, '; ')} }`;
const marks = ({ decorators = [], modifiers = [] }) =>
  [...decorators.map((each) => `@${print(each)}`), ...modifiers].map((mark) => `${mark} `).join('');
const parameter = ({ name, value }) => (value ? `${name} = ${print(value)}` : name);
const clause = (node) => `${node.kind} (${many(node.head)}) ${block(node.body)}`;
const exit = ({ kind, value }) => (value ? `${kind} ${print(value)}` : kind);

const FORMS = {
  literal: ({ value, parts }) => JSON.stringify(value) + (parts ? `%(${many(parts)})` : ''),
  name: ({ name }) => name,
  type: ({ name }) => `<${name}>`,
  member: ({ of, key }) => `${print(of)}[${print(key)}]`,
  call: ({ callee, on, args }) => `${on ? `${print(on)} -> ` : ''}${callee}(${many(args)})`,
  binary: ({ left, op, right }) => `(${print(left)} ${op} ${print(right)})`,
  not: ({ of }) => `!${print(of)}`,
  negative: ({ of }) => `-${print(of)}`,
  pair: ({ key, value }) => `${key}: ${print(value)}`,
  list: ({ items }) => `[${many(items)}]`,
  other: ({ items }) => `other(${many(items)})`,
  block: ({ items }) => block(items),
  assign: (node) => marks(node) + print(node.target) + (node.value ? ` ${node.op} ${print(node.value)}` : ''),
  if: ({ test, body, otherwise }) => `if ${print(test)} ${block(body)}${otherwise ? ` else ${block(otherwise)}` : ''}`,
  loop: clause,
  switch: clause,
  case: clause,
  catch: clause,
  return: exit,
  throw: exit,
  jump: exit,
  function: (node) =>
    `${marks(node)}fn ${node.receiver ? `${node.receiver}.` : ''}${node.name ?? ''}(${node.parameters.map(parameter).join(', ')})${node.body ? ` ${block(node.body)}` : ''}`,
  class: (node) => `${marks(node)}class ${node.name}(${node.bases.join(', ')}) ${block(node.body)}`,
  import: ({ from, names, exported }) =>
    `${exported ? 'export' : 'import'} ${names.map(([name, alias]) => (name === alias ? name : `${name} as ${alias}`)).join(', ')} from ${from}`,
};

/** Syntax facts as one line of pseudo-code. */
export const print = (node) => FORMS[node.kind](node);
