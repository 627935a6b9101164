import type { FileVersion } from '../../domain/change.ts';
import type { Syntax } from '../../domain/syntax-facts.ts';
import { isConstant } from './bodies.ts';
import { factOf } from './file-facts.ts';
import { allNodes, nameUsedBy, partsOf } from './syntax.ts';

const ASSERTING = new RegExp(
  [
    '[aA]ssert|ASSERT_|EXPECT_|^(?:REQUIRE|CHECK|XCTFail|XCTUnwrap)|[sS]napshot|andExpect',
    String.raw`(?:^|[._])(?:[eE]xpect|[sS]hould|[rR]efute|must[_A-Z]|wont_|require\.|is_expected)`,
    String.raw`(?:^|\.)(?:raises|warns|[tT]hrows|fail|[vV]erify|verifyNo\w+|(?:Received|DidNotReceive|Must\w*HaveHappened)\w*)(?:$|\()|\)\.verify`,
    // A helper's name may say that it checks. A method of the code under test, such as `desk.checkIn`, may not.
    String.raw`^(?:self\.|this\.)?_?(?:[cC]heck|[vV]erify|[eE]nsure|require|want)(?:$|(?!_?(?:[iI]n|[oO]ut)\b)[A-Z_])`,
    String.raw`^(?:t|b|tb)\.(?:Error|Fatal|Fail|is|not|true|false|ok|equal|deepEqual|same|like|match|regex)`,
    String.raw`(?:^|\.)(?:get|find)(?:All)?By(?:Role|Text|LabelText|TestId)|(?:^|\.)wait_?(?:[fF]or|[uU]ntil|[sS]ignal)`,
    '^(?:ok|equal|(?:deep|strict|not)+Equal|deepStrictEqual|match|rejects)$',
  ].join('|'),
);
const COMPARING =
  /^(?:self\.|Assertions\.|\$this\.)?(?:expect|assert)(?!.*(?:fail|assertions|called|template|logs|queries|exception))/i;

/** The checks that this code makes by itself, without its helpers. A throw is one, as it fails the test. */
export function assertionsIn(nodes: readonly Syntax[], file: FileVersion): Syntax[] {
  const asserts = (node: Syntax) =>
    node.kind === 'call'
      ? ASSERTING.test(node.callee)
      : node.kind === 'throw' || /\.should\b/.test(nameUsedBy(node) ?? '');
  return allNodes(nodes).filter((node) => {
    const fact = asserts(node) ? factOf(node, file) : undefined;
    const outer = fact?.parent?.node;
    // In `expect(a).toBe(b)`, only the whole chain counts.
    return fact && !fact.dead && !(outer?.kind === 'call' && outer.on === node && asserts(outer));
  });
}

/** The values that an assertion compares, without its matchers. */
function operandsOf(node: Syntax): Syntax[] {
  if (node.kind === 'binary' || node.kind === 'not' || (node.kind === 'call' && COMPARING.test(node.callee)))
    return partsOf(node).flatMap(operandsOf);
  return nameUsedBy(node) === 't' ? [] : [node];
}

/** It compares constants, or a thing with itself. Under a condition, such an assertion is a way to fail. */
export function isAlwaysTrue(assertion: Syntax, file: FileVersion): boolean {
  const fact = factOf(assertion, file);
  if (
    assertion.kind !== 'call' ||
    !COMPARING.test(assertion.callee) ||
    fact?.guard ||
    fact?.parent?.node.kind === 'catch'
  )
    return false;
  const operands = operandsOf(assertion);
  const [a, b] = operands;
  if (operands.length === 2 && a?.kind === 'name' && b?.kind === 'name') return a.name === b.name;
  // A string alone may be a selector, as in `assertSee("Paid")`.
  return (
    operands.every(isConstant) && operands.some((each) => each.kind !== 'literal' || typeof each.value !== 'string')
  );
}

/** It says no more than that a variable is not null. */
export function onlyChecksPresence(assertion: Syntax): boolean {
  if (assertion.kind !== 'call') return false;
  const [first] = assertion.args;
  const isNotNull =
    first?.kind === 'binary' && first.op === '!=' && first.right.kind === 'literal' && first.right.value === null;
  if (!(assertion.callee === 'assert' ? isNotNull : /Not(?:Null|Nil|None)$|toBeDefined$/.test(assertion.callee)))
    return false;
  return allNodes(partsOf(assertion)).every(
    (part) => /^\w*$/.test(nameUsedBy(part) ?? '') && (part.kind !== 'call' || COMPARING.test(part.callee)),
  );
}
