import type { Call, Syntax } from '../../domain/syntax-facts.ts';
import type { ParseNode } from './parse-node.ts';
import type { FactRule, Walker } from './walker.ts';

/** A test in the one form that analysis knows, `test('title', () => { … })`, whatever its syntax. */
export function testCall(node: ParseNode, walker: Walker, title: string, body: Syntax[], callee = 'test'): Call {
  const span = walker.span(node);
  const args: Syntax[] = [
    { kind: 'literal', line: span.line, value: title },
    { kind: 'function', ...span, parameters: [], body },
  ];
  return { kind: 'call', ...span, callee, args };
}

/** Wraps a rule, and changes each call that it gives. */
export const mapCalls =
  (rule: FactRule, change: (call: Call) => Syntax | Syntax[]): FactRule =>
  (node, walker) =>
    [rule(node, walker)].flat().flatMap((found) => (found.kind === 'call' ? change(found) : found));

/** Wraps a rule for calls, so that a call such as `require 'cart'` imports all of that file's names. */
export const importing = (callees: string[], rule: FactRule): FactRule =>
  mapCalls(rule, (call) => {
    const [from] = call.args;
    return callees.includes(call.callee) && from?.kind === 'literal'
      ? { kind: 'import', line: call.line, from: String(from.value), names: [['*', '*']] }
      : call;
  });

/** Wraps a rule for calls, so that in `f(a) { … }` the block is one more argument, and no call of its own. */
export const withTrailingBlock = (rule: FactRule): FactRule =>
  mapCalls(rule, (call) => {
    const { on, args, callee, endLine } = call;
    const trails = on?.kind === 'call' && callee === `${on.callee}()` && args[0]?.kind === 'function';
    return trails ? { ...on, endLine, args: [...on.args, ...args] } : call;
  });
