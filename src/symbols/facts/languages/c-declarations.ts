import type { Syntax } from '../../../domain/syntax-facts.ts';
import { testCall } from '../calls.ts';
import { callable } from '../declarations.ts';
import { call } from '../expressions.ts';
import { number, string } from '../literals.ts';
import { namedChildren, type ParseNode, pickAll, pickOne, unionOf, within } from '../parse-node.ts';
import { assign } from '../statements.ts';
import type { FactRule } from '../walker.ts';

const TEST_MACRO = /^(?:(?:TYPED_)?TEST(?:_[FP])?|BOOST_(?:AUTO|FIXTURE)_TEST_CASE|START_TEST)$/;

/** A declarator wraps its name in pointers, arrays and calls. This lists them from the outside in, with the name last. */
function layersOf(node: ParseNode): ParseNode[] {
  const inner = pickOne(node, 'declarator') ?? (node.type.endsWith('_declarator') ? pickOne(node, -1) : undefined);
  return inner ? [inner, ...layersOf(inner)] : [];
}

const declaredName = (node: ParseNode): ParseNode => layersOf(node).at(-1) ?? node;
const signatureOf = (node: ParseNode) => layersOf(node).findLast(({ type }) => type === 'function_declarator');

/** `total` of `shop::Cart::total`, with `Cart` as its scope. */
function lastPart(name: ParseNode, scope?: ParseNode): { name: ParseNode; scope: ParseNode | undefined } {
  const inner = name.type === 'qualified_identifier' && pickOne(name, 'name');
  return inner ? lastPart(inner, pickOne(name, 'scope')) : { name, scope };
}

/** Gives each parameter its bare name, without `*` or `&`. */
export const cParameters = within(namedChildren, (parameter) => ({
  ...parameter,
  children: parameter.children.map((child) =>
    child.field === 'declarator' ? { ...declaredName(child), field: 'name' } : child,
  ),
}));

const cFunction = callable({
  name: (node) => lastPart(declaredName(node)).name,
  receiver: (node) => lastPart(declaredName(node)).scope,
  parameters: within(signatureOf, 'parameters', cParameters),
  body: unionOf('#field_initializer_list', 'body'),
});

/** GoogleTest's `TEST(Cart, StartsEmpty) { … }` reads as a function. */
export const functionOrTest: FactRule = (node, walker) => {
  if (!TEST_MACRO.test(walker.text(declaredName(node)))) return cFunction(node, walker);
  const title = pickAll(signatureOf(node), within('parameters', namedChildren)).map((word) => walker.text(word));
  const skipped = title.some((word) => word.startsWith('DISABLED_'));
  return testCall(node, walker, title.join('.'), walker.all(node, 'body'), skipped ? 'test.skip' : 'test');
};

/** One statement may declare a type, and several variables or functions. */
export const cDeclaration: FactRule = (node, walker) => {
  const others = node.children.filter(({ field }) => field !== 'declarator');
  const declared = pickAll(node, 'declarator').flatMap((declarator) => {
    const single = { ...node, children: [...others, declarator] };
    if (signatureOf(single)) return cFunction(single, walker);
    const [target, value] = [declaredName(single), pickOne(declarator, 'value') ?? pickOne(node, 'default_value')];
    const found = [
      assign(
        () => target,
        () => value,
      )(single, walker),
    ].flat();
    // `Cart cart(items);` calls a constructor.
    if (value?.type !== 'argument_list') return found;
    const made = walker.joined(node, [call('type', () => namedChildren(value))(node, walker)].flat());
    return found.map((each) => (each.kind === 'assign' ? { ...each, value: made } : each));
  });
  return [...walker.all(node, 'type'), ...declared];
};

/** A macro's value is mere text. A string, a number and a product of numbers and names are read from it. */
export const macroValue: FactRule = (node, walker) => {
  const line = walker.line(node);
  const text = walker
    .text(node)
    .replace(/\s\/[/*].*/, '')
    .trim();
  if (/^"[^"]*"$/.test(text)) return string()({ ...node, end: node.start + text.length }, walker);
  const words = [...text.matchAll(/[\w.]+/g)].slice(0, 50).flatMap(({ 0: word, index }): Syntax | Syntax[] => {
    const start = node.start + index;
    return /^\d/.test(word)
      ? number({ ...node, start, end: start + word.length }, walker)
      : { kind: 'name', line, name: word };
  });
  if (words.length === 0 || /[^\w.*() ]|\w\(/.test(text)) return { kind: 'other', line, items: words };
  return words.reduce((left, right) => ({ kind: 'binary', line, op: '*', left, right }));
};
