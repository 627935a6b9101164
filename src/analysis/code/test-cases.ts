import type { FileVersion } from '../../domain/change.ts';
import type { Call, Callable, Syntax } from '../../domain/syntax-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import { type Fact, factsOf } from './file-facts.ts';
import { allNodes, lastName, nameUsedBy } from './syntax.ts';

export interface TestCase {
  /** Its title, or its function's name. */
  name: string;
  /** The call that declares it, or its function. */
  fact: Fact<Call | Callable>;
  body: Syntax[];
  /** The line that switches it off for good. A skip under a condition does not count. */
  skippedAt: number | null;
}

const TEST_CALL =
  /^(?:[fx]?(?:it|test|specify|scenario)|testWidgets|(?:t|Deno|QUnit)\.test|t\.Run)(?:\.(?!describe|before|after|step|use|extend)\w+(?:\(\))?)*$/;
const TEST_MARK = /^(?:\w*Test|test|rstest|TestMethod|TestCase|\w*Fact|\w*Theory)$/;
const TEST_NAME = /^(?:test|Test(?!Main$)[A-Z_])/;
const SKIPPING_CALL =
  /^x(?:it|test|describe|context|specify|scenario)\b|^(?:it|test|describe|context|suite)\b.*\.(?:skip|todo|fixme)\b/;
const SKIP_MARK = /^(?:skip|Disabled|Ignore|ignore|xfail|expectedFailure)$/;
const SKIP_STATEMENT =
  /^(?:(?:pytest|this|test|t|ctx|context)\.skip|t\.Skip(?:f|Now)?|self\.skipTest|skip|pending|Assert\.(?:Ignore|Inconclusive)|(?:.*\.)?markTest(?:Skipped|Incomplete)|GTEST_SKIP)$/;

const markName = (decorator: Syntax): string => lastName(nameUsedBy(decorator) ?? '');

/** `Skip = "why"` in xUnit, `{ skip: true }` in Node's runner, and `enabled = false` in TestNG. */
function isSkipOption(node: Syntax): boolean {
  if (node.kind === 'list') return node.items.some(isSkipOption);
  const key = node.kind === 'pair' ? node.key : node.kind === 'assign' ? nameUsedBy(node.target) : null;
  if (!key || !('value' in node) || typeof node.value !== 'object' || node.value?.kind !== 'literal') return false;
  return /^(?:skip|todo|ignore)$/i.test(key) ? Boolean(node.value.value) : key === 'enabled' && !node.value.value;
}

function skipMarkOf(node: Syntax): Syntax | undefined {
  if (node.kind === 'call') {
    const declares =
      node.args[0]?.kind === 'literal' && /^x?(?:it|test|describe|context|suite|specify|scenario)\b/.test(node.callee);
    return declares && (SKIPPING_CALL.test(node.callee) || node.args.some(isSkipOption)) ? node : undefined;
  }
  return ('decorators' in node ? node.decorators : undefined)?.find(
    (mark) =>
      SKIP_MARK.test(markName(mark)) ||
      (mark.kind === 'call' && TEST_MARK.test(markName(mark)) && mark.args.some(isSkipOption)),
  );
}

function skippedAt(fact: Fact, body: Syntax[]): number | null {
  for (let around: Fact | null = fact; around; around = around.parent) {
    const mark = skipMarkOf(around.node);
    if (mark) return mark.line;
  }
  const always = (node: Syntax) => node.kind !== 'call' || node.args.every(({ kind }) => kind === 'literal');
  const statements = body.map((node) => (node.kind === 'return' && node.value) || node);
  return statements.find((node) => SKIP_STATEMENT.test(nameUsedBy(node) ?? '') && always(node))?.line ?? null;
}

function asTest(fact: Fact): Pick<TestCase, 'name' | 'body'> | null {
  const { node, owner } = fact;
  if (node.kind === 'call' && TEST_CALL.test(node.callee)) {
    const [title] = node.args;
    const code = allNodes(node.args.slice(1)).find((each) => each.kind === 'function');
    if (title?.kind !== 'literal' || typeof title.value !== 'string' || !(code || node.callee.endsWith('.todo')))
      return null;
    return { name: title.value, body: code?.body ?? [] };
  }
  if (node.kind !== 'function' || !node.name || !node.body || owner?.node.kind === 'function') return null;
  const marks = node.decorators?.map(markName) ?? [];
  const byName = TEST_NAME.test(node.name) && !marks.includes('fixture') && /test|spec/i.test(fact.file.path);
  const script = /\.[cm]?[jt]sx?$/.test(fact.file.path);
  return marks.some((mark) => TEST_MARK.test(mark)) || (byName && !script)
    ? { name: node.name, body: node.body }
    : null;
}

/** A file's tests, in source order. Groups of tests are not listed. */
export const testsIn = onceForEach((file: FileVersion): TestCase[] => {
  const tests: TestCase[] = [];
  for (const fact of factsOf(file)) {
    const test = asTest(fact);
    if (test) tests.push({ ...test, fact: fact as TestCase['fact'], skippedAt: skippedAt(fact, test.body) });
  }
  return tests;
});
