import type { FileVersion } from '../../domain/change.ts';
import type { Syntax } from '../../domain/syntax-facts.ts';
import { isConstant } from './bodies.ts';
import type { Codebase } from './codebase.ts';
import { importedFrom } from './definitions.ts';
import { factOf } from './file-facts.ts';
import { importsAllNames } from './modules.ts';
import { allNodes, nameUsedBy, partsOf } from './syntax.ts';
import { assertionsIn, type TestCase } from './test-cases.ts';
import { decoratorNames } from './units.ts';

/** The ways in which a test can prove nothing. */
export type Hollowness = 'skipped' | 'no-assertion' | 'always-true' | 'no-call';

/** Such a test proves what it says by running to its end. */
const ONLY_RUNS =
  /(?:not?|n't|never|without)[\W_]*(?:\w+[\W_]+)?(?:throw|rais|crash|panic|fail|error|exception|hang|block|deadlock)|smoke|compiles|loads|no_?op|safe|race|succeeds/i;
const TOOLS =
  /^(?:expect|assert\w*|Assert\w*|require|t|self\.assert\w+|pytest|jest|vi|sinon|(?:Magic)?Mock|mock|len|Math|min|max|round|sum|sorted|abs|int|str)(?:$|[.(])/;

/** The values that an assertion compares, without its matchers. */
function operandsOf(node: Syntax): Syntax[] {
  if (node.kind === 'binary' || node.kind === 'not' || (node.kind === 'call' && TOOLS.test(node.callee)))
    return partsOf(node).flatMap(operandsOf);
  return node.kind === 'name' && node.name === 't' ? [] : [node];
}

function isAlwaysTrue(assertion: Syntax, file: FileVersion): boolean {
  if (
    assertion.kind !== 'call' ||
    !/^(?:self\.|Assertions\.)?(?:expect|assert)/i.test(assertion.callee) ||
    /fail/i.test(assertion.callee)
  )
    return false;
  const operands = operandsOf(assertion);
  const fact = factOf(assertion, file);
  if (fact?.guard || fact?.parent?.node.kind === 'catch' || /assertions|called|template|logs/i.test(assertion.callee))
    return false;
  const [a, b] = operands;
  const same = operands.length === 2 && a?.kind === 'name' && b?.kind === 'name' && a.name === b.name;
  return (
    same ||
    (operands.length > 0 &&
      operands.every(isConstant) &&
      operands.some((each) => each.kind !== 'literal' || typeof each.value !== 'string'))
  );
}

/** A helper that we have not read may assert, and so may whatever is handed the test's own context. */
function mayAssertUnseen(node: Syntax, file: FileVersion, code: Codebase): boolean {
  if (node.kind !== 'call') return false;
  if (node.callee === 't.Run' || node.args.some((arg) => arg.kind === 'name' && /^(?:t|done|self)$/.test(arg.name)))
    return true;
  const known = code.functionsMeantBy(node, file).length > 0 || code.definitionsOf(node.callee, file, node).length > 0;
  if (known) return false;
  if (
    /^(?:self|this|super\(\))\.\w+$/.test(node.callee) ||
    (!importsAllNames(file.path) && /^\w+$/.test(node.callee) && factOf(node, file)?.place === 'statement')
  )
    return true;
  return importedFrom(node.callee, file, code.modules).some(({ paths }) =>
    paths.some((path) => /test|spec/i.test(path) && !code.file(path)?.facts),
  );
}

/** All that it uses is declared in the test itself, or belongs to the test framework. */
function usesNothing({ body, fact }: TestCase): boolean {
  const nodes = allNodes(body);
  const own = new Set(nodes.flatMap((node) => (node.kind === 'assign' ? (nameUsedBy(node.target) ?? []) : [])));
  const outer = (name: string) => !TOOLS.test(name) && !own.has(name.split(/[.(]/)[0] ?? '');
  const declares = importsAllNames(fact.file.path) || fact.file.path.endsWith('.go');
  return declares && !nodes.some((node) => outer(nameUsedBy(node) ?? 'expect'));
}

/** Why a test proves nothing, or null if it may prove something. */
export function hollownessOf(test: TestCase, code: Codebase): Hollowness | null {
  if (test.skippedAt !== null) return 'skipped';
  const { fact, body, name } = test;
  const own = assertionsIn(body, fact.file);
  if (own.length > 0 && own.every((assertion) => isAlwaysTrue(assertion, fact.file)))
    return ONLY_RUNS.test(name) ? null : 'always-true';
  if (own.length > 0) return usesNothing(test) ? 'no-call' : null;
  const expects =
    fact.node.kind === 'function' &&
    (decoratorNames(fact.node).some((mark) => /panic|expected|timeout/i.test(mark)) ||
      allNodes(fact.node.decorators ?? []).some((node) => node.kind === 'pair' && /expected/.test(node.key)));
  if (expects || (body.length > 0 && ONLY_RUNS.test(name))) return null;
  // A set-up helper that checks its own steps says nothing of the test's subject.
  const helpers = code.helpersOf(fact).filter(({ file }) => code.roleOf(file) === 'test' || file === fact.file);
  if (helpers.some(({ node, file }) => assertionsIn(node.body ?? [], file).some(({ kind }) => kind !== 'throw')))
    return null;
  return [fact, ...helpers].some(({ node, file }) =>
    allNodes([node])
      .slice(1)
      .some((part) => mayAssertUnseen(part, file, code)),
  )
    ? null
    : 'no-assertion';
}
