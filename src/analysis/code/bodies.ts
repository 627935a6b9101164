import type { Callable, Syntax } from '../../domain/syntax-facts.ts';
import { isLogCall } from './log-calls.ts';
import { allNodes, isExit, nameUsedBy, partsOf } from './syntax.ts';

/** The ways in which a function's body can do nothing. */
export type IdleBody = 'empty' | 'logs' | 'unimplemented' | 'fixed';

const UNIMPLEMENTED_TEXT =
  /^.{0,60}(?:not[ _](?:yet )?implemented|unimplemented|implement me|coming soon).{0,60}$|^(?:501|todo(?::.*)?)$/i;
const UNIMPLEMENTED_NAME = /(?:not_?|un)implemented(?:Error|Exception)?$|^UnsupportedOperationException$|^todo$/i;
const WRAPPER =
  /^(?:Promise\.resolve|Ok|Some|Task\.FromResult|CompletableFuture\.completedFuture|Optional\.of|Decimal)$/;
const NOTHING =
  /^(?:None|list|dict|set|tuple|Map|Set|ArrayList|HashMap|HashSet|List|Dictionary|(?:List|Set|Map)\.of|[A-Z]\w*\.(?:[eE]mpty\w*|ZERO|Zero|new|default|CompletedTask)|Collections\.empty\w+|empty(?:List|Map|Set)|vec)$/;

/** A literal, or an empty or literal collection. */
export function isConstant(node: Syntax): boolean {
  if (node.kind === 'literal') return !node.parts;
  if (node.kind === 'list' || node.kind === 'other') return node.items.every(isConstant);
  if (node.kind === 'pair') return isConstant(node.value);
  if (node.kind === 'name') return NOTHING.test(node.name);
  return (
    node.kind === 'call' && (WRAPPER.test(node.callee) || NOTHING.test(node.callee)) && node.args.every(isConstant)
  );
}

/** As in `_ = unused` and `void unused`, which only quiet a linter. */
function isFiller(node: Syntax, { parameters }: Callable): boolean {
  if (node.kind === 'return') return !node.value;
  if (node.kind === 'name') return parameters.some(({ name }) => name === node.name);
  if (node.kind !== 'assign') return node.kind === 'type' || node.kind === 'literal';
  return /^_?$/.test(nameUsedBy(node.target) ?? '') && node.target.kind !== 'member' && node.value?.kind === 'name';
}

/** The statements that can run and are no filler. */
export function workOf(callable: Callable): Syntax[] {
  const { body = [] } = callable;
  const exit = body.findIndex(isExit);
  const hoisted = body.slice(exit + 1).filter(({ kind }) => kind === 'function');
  return (exit < 0 ? body : [...body.slice(0, exit + 1), ...hoisted]).filter((node) => !isFiller(node, callable));
}

function saysUnimplemented(node: Syntax): boolean {
  if (node.kind === 'literal') return UNIMPLEMENTED_TEXT.test(String(node.value));
  // A branch or a callback may say so of one case, and `todo` may be a program's own word.
  if (node.kind === 'if' || node.kind === 'function' || (node.kind === 'name' && node.name === 'todo')) return false;
  return UNIMPLEMENTED_NAME.test(nameUsedBy(node) ?? '') || partsOf(node).some(saysUnimplemented);
}

export function idleBodyOf(callable: Callable): IdleBody | null {
  if (!callable.body) return null;
  const work = workOf(callable);
  const [only, more] = work.filter((node) => !isLogCall(node.kind === 'return' && node.value ? node.value : node));
  if (!only) return work.length > 0 ? 'logs' : 'empty';
  if (more) return null;
  if ((isExit(only) || only.kind === 'call') && saysUnimplemented(only)) return 'unimplemented';
  return only.kind === 'return' && only.value && isConstant(only.value) ? 'fixed' : null;
}

/** The parameters that a caller passes and the body never reads, unless to log them. */
export function ignoredParameters(callable: Callable): string[] {
  const work = allNodes(workOf(callable).filter((node) => !isLogCall(node)));
  const read = new Set(work.map((node) => nameUsedBy(node)?.split('.')[0]));
  return callable.parameters
    .map(({ name }) => name)
    .filter((name) => !/^(?:&?(?:mut )?self|cls|this)$/.test(name) && !read.has(name));
}
