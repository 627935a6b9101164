import type { Codebase } from '../code/codebase.ts';
import { type TestCase, testsIn } from '../code/test-cases.ts';
import { type Hollowness, hollownessOf } from '../code/test-worth.ts';
import { onceForEach } from '../once-for-each.ts';
import { asCode } from '../rules/result.ts';
import { singleTermsOf } from '../text/terms.ts';
import type { DeliveryCheck, FoundFlaw } from './check.ts';
import { linesOfFact, NEARLY, sourceOf, weightHeld } from './suspects.ts';

const WHY: Record<Hollowness, string> = {
  skipped: 'is skipped',
  'no-assertion': 'asserts nothing',
  'always-true': 'asserts only what is always true',
  unclear: 'asserts nothing itself, so it may prove no more than that the code runs',
  weak: 'asserts only that there is a result, and nothing about it',
  'no-call': 'never calls the code',
};

/** A title with less of the criterion's words may belong to another test than the one that is asked for. */
const TITLE_SHARE = 0.5;

interface ChangedTest {
  test: TestCase;
  hollow: Hollowness | null;
  title: Set<string>;
  all: Set<string>;
}

export const changedTests = onceForEach((code: Codebase): ChangedTest[] =>
  code.change.files.flatMap(({ head, hunks }) =>
    (head ? testsIn(head) : []).flatMap((test) => {
      const lines = linesOfFact(test.fact);
      const touched = hunks.some(
        ({ headStart, headCount }) => headStart <= lines.end && headStart + Math.max(headCount, 1) > lines.start,
      );
      return touched
        ? {
            test,
            hollow: hollownessOf(test, code),
            title: singleTermsOf(test.name),
            all: singleTermsOf(sourceOf([lines])),
          }
        : [];
    }),
  ),
);

function flawOf({ test, hollow }: ChangedTest, status: FoundFlaw['status']): FoundFlaw | null {
  const { node, file } = test.fact;
  if (!hollow) return null;
  const reason = `The test ${asCode(test.name)} ${WHY[hollow]}.`;
  const line = test.skippedAt ?? node.line;
  return {
    kind: 'hollow-test',
    path: file.path,
    line,
    status: hollow === 'unclear' || hollow === 'weak' ? 'manual' : status,
    reason,
  };
}

/** The test that a criterion asks for is there, and proves nothing. */
export const hollowTest: DeliveryCheck = {
  appliesTo: ['tests'],
  inspect({ code, parsed, index }) {
    const held = (terms: ReadonlySet<string>) => weightHeld(parsed, terms, index);
    const score = ({ title, all }: ChangedTest) => 2 * held(title) + held(all);
    const tests = changedTests(code).toSorted((a, b) => score(b) - score(a));
    const sound = tests.filter(({ hollow }) => !hollow);
    const hollow = tests.filter(({ hollow }) => hollow);
    const [first] = hollow;
    if (!first) return null;
    const asked = weightHeld(parsed, null, index);
    const isSure = ({ title }: ChangedTest) => sound.length === 0 || held(title) > asked * TITLE_SHARE;
    if (!sound[0] || score(first) > score(sound[0])) return flawOf(first, isSure(first) ? 'partial' : 'manual');
    // Of "tests cover a and b", one may be hollow.
    const covered = new Set(sound.flatMap(({ title }) => [...title]));
    const alone = hollow.find(({ title }) => held(new Set([...covered, ...title])) > held(covered));
    if (alone) return flawOf(alone, isSure(alone) ? 'partial' : 'manual');
    return score(first) > 0 && score(first) >= NEARLY * score(sound[0]) ? flawOf(first, 'manual') : null;
  },
};
