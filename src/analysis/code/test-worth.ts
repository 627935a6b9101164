import type { FileVersion } from '../../domain/change.ts';
import type { Call, Callable, Syntax } from '../../domain/syntax-facts.ts';
import { assertionsIn, isAlwaysTrue, onlyChecksPresence } from './assertions.ts';
import type { Codebase } from './codebase.ts';
import { importedFrom } from './definitions.ts';
import { type Fact, factOf } from './file-facts.ts';
import { importsAllNames } from './modules.ts';
import { allNodes, nameUsedBy } from './syntax.ts';
import type { TestCase } from './test-cases.ts';
import { isShipped } from './users.ts';

/** The ways in which a test can prove nothing. The last two may be meant so: it asserts nothing itself, or next to nothing. */
export type Hollowness = 'skipped' | 'no-assertion' | 'always-true' | 'no-call' | 'unclear' | 'weak';

/** Such a test proves what it says by running to its end. */
const ONLY_RUNS =
  /(?:\bnot?|n't|never|without) (?:\w+ )?(?:throw|rais|crash|panic|error|exception|hang|deadlock)|\b(?:smoke|compiles)\b/i;
const MAY_ONLY_RUN =
  /\b(?:idempotent|handles|tolerates|loads|no ?op|safe(?:ly)?|race|succeeds|accepts|passes|valid|fail)\b/i;
const ABOUT_PRESENCE =
  /\b(?:creat|construct|instanti|init|exist|defin|export|resolv|regist|build|null|none|nil|f[io]u?nd)/i;
const TOOLS =
  /^(?:expect|[aA]ssert\w*|require|t|self\.assert\w+|pytest|jest|vi|sinon|(?:Magic)?Mock|len|Math|min|max|round|sum|sorted|abs|int|str)(?:$|[.(])/;

const callsIn = (nodes: readonly Syntax[]): Call[] => allNodes(nodes).filter((node) => node.kind === 'call');

/** A call that we cannot follow, and that may be of a test's helper. */
function isUnreadHelper(call: Call, file: FileVersion, code: Codebase): boolean {
  const { callee, args } = call;
  if (code.functionsMeantBy(call, file).length > 0) return false;
  if (callee === 't.Run' || args.some((arg) => /^(?:t|done|self)$/.test(nameUsedBy(arg) ?? ''))) return true;
  const inherited = importsAllNames(file.path) ? /^(?:self|this|super\(\))\.\w+$/ : /^(?:\$?this\.)?\w+$/;
  if (inherited.test(callee)) return true;
  return importedFrom(callee, file, code.modules).some(({ paths }) =>
    paths.some((path) => /test|spec/i.test(path) && !code.file(path)?.facts),
  );
}

/** A helper that checks what it is given asserts for the test. One that checks only its own steps is set-up. */
function checksItsArguments({ node, file }: Fact<Callable>): boolean {
  const given = node.parameters.map(({ name }) => name).filter((name) => !/^(?:t|self|this)$/.test(name));
  // In Go, the check is the condition, and the call only reports it.
  const checks = assertionsIn(node.body ?? [], file).map(
    (each) => (file.path.endsWith('.go') && factOf(each, file)?.guard?.test) || each,
  );
  return allNodes(checks).some((part) => given.includes(nameUsedBy(part)?.split('.')[0] ?? ''));
}

function withoutAssertions({ fact, body }: TestCase, code: Codebase): Hollowness | null {
  const { file } = fact;
  const assertions = assertionsIn(body, file);
  // A helper whose result is used is there for that result.
  const steps = callsIn(body).filter((call) => ['statement', 'return'].includes(factOf(call, file)?.place ?? ''));
  const called = steps
    .flatMap((call) => code.functionsMeantBy(call, file))
    .filter((helper) => !isShipped(helper, code));
  const helpers = [
    ...called,
    ...called.flatMap((helper) => code.helpersOf(helper).filter((each) => !isShipped(each, code))),
  ];
  if (
    helpers.some(checksItsArguments) ||
    steps.some((call) => !assertions.includes(call) && isUnreadHelper(call, file, code))
  )
    return null;
  const asserting = helpers.some(({ node, file }) =>
    assertionsIn(node.body ?? [], file).some(({ kind }) => kind !== 'throw'),
  );
  if (asserting && body.length === 1) return null;
  const unread = called.some(({ node, file }) =>
    callsIn(node.body ?? []).some((call) => isUnreadHelper(call, file, code)),
  );
  return asserting || unread ? 'unclear' : 'no-assertion';
}

/** All that it uses is declared in the test itself, or belongs to the test framework. */
function usesNothing({ body }: TestCase): boolean {
  const nodes = allNodes(body).filter(({ kind }) => kind !== 'type');
  const own = new Set(nodes.flatMap((node) => (node.kind === 'assign' ? (nameUsedBy(node.target) ?? []) : [])));
  const names = nodes.flatMap((node) => nameUsedBy(node) ?? []);
  return own.size > 0 && names.every((name) => TOOLS.test(name) || own.has(name.split(/[.(]/)[0] ?? ''));
}

function expectsAnError({ fact: { node } }: TestCase): boolean {
  const marks = allNodes(node.kind === 'function' ? (node.decorators ?? []) : []);
  return marks.some((mark) =>
    /panic|expected|timeout/i.test(mark.kind === 'pair' ? mark.key : (nameUsedBy(mark) ?? '')),
  );
}

/** Why a test proves nothing, or null if it may prove something. */
export function hollownessOf(test: TestCase, code: Codebase): Hollowness | null {
  if (test.skippedAt !== null) return 'skipped';
  const { fact, body } = test;
  const title = test.name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ');
  if (expectsAnError(test) || (body.length > 0 && ONLY_RUNS.test(title))) return null;
  const isOfTheCode = (node: Syntax) => code.functionsMeantBy(node, fact.file).some((meant) => isShipped(meant, code));
  const own = assertionsIn(body, fact.file).filter(
    (node) => /\(|assert|expect/i.test(nameUsedBy(node) ?? '') || !isOfTheCode(node),
  );
  if (own.length > 0 && own.every((assertion) => isAlwaysTrue(assertion, fact.file)))
    return withoutAssertions(test, code) && 'always-true';
  if (own.length > 0 && own.every(onlyChecksPresence) && !ABOUT_PRESENCE.test(title))
    return withoutAssertions(test, code) && 'weak';
  if (own.length > 0) return usesNothing(test) ? 'no-call' : null;
  const hollow = withoutAssertions(test, code);
  return hollow && MAY_ONLY_RUN.test(title) ? 'unclear' : hollow;
}
