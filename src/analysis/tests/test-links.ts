import type { Evidence } from '../../domain/verdict.ts';
import type { CriterionKind } from '../criterion/kind.ts';
import { type Closeness, closenessOf } from './closeness.ts';
import type { TestSubject } from './clues.ts';
import { FEW_RUNNERS } from './line-coverage.ts';
import { pairUp, type Tie } from './pair-up.ts';
import { tagFinder, taggableText } from './tags.ts';
import type { KnownTest, TestFacts } from './test-facts.ts';

const SHOWN_BY_TESTS: readonly CriterionKind[] = ['behaviour', 'prohibition', 'unchanged', 'removal'];
/** A test that the change left alone, or one of a change for another ticket, must have this share of the criterion's words in its title. */
const OLD_TITLE = 0.5;
/** As much as a rare word in a test's title. */
const RAN_CITED = 2;

export interface TestLink extends Closeness {
  test: KnownTest;
  /** Null where the test is not about the criterion. */
  tie: Tie | 'tag' | null;
  /** Whether this very test ran the cited lines. Null without per-test coverage. */
  ranCited: boolean | null;
}

/** coverage.py names a test `path::Class::name[case]`, or `module.Class.name`. */
function isTestId(id: string, { path, name, groups }: KnownTest): boolean {
  const module = path.replace(/^.*\/|\.\w+$/g, '');
  const parts = id.replace(/\[.*/s, '').split(/::|[./\\]/);
  return parts.at(-1) === name && [module, ...groups].every((part) => parts.includes(part));
}

export function isCited({ path, fact: { node } }: KnownTest, cited: Evidence | undefined): boolean {
  return path === cited?.path && node.line <= (cited.end_line ?? 0) && (cited.start_line ?? 0) <= node.endLine;
}

/** Each criterion of one ticket with each test. Both lists keep their order. */
export function linkTests(key: string, subjects: readonly TestSubject[], facts: TestFacts): TestLink[][] {
  const { tests, coverage, code } = facts;
  const tags = tests.map(taggableText).map(tagFinder(key));
  const links = closenessOf(subjects, tests, code).map((row, at) => {
    const { parsed, cited, related } = subjects[at] as TestSubject;
    const runners = coverage.testsRunning(cited);
    return row.map((closeness, index): TestLink => {
      const test = tests[index] as KnownTest;
      const ranCited = runners?.some((id) => isTestId(id, test)) ?? null;
      const ranAlmostAlone = ranCited === true && (runners?.length ?? 0) <= FEW_RUNNERS;
      const isCandidate = (related && (test.changed || ranAlmostAlone)) || closeness.titled >= OLD_TITLE;
      // A tag says all that its test is about, and a test that never reached the code is not about it.
      const isOpen = isCandidate && SHOWN_BY_TESTS.includes(parsed.kind) && !tags[index]?.length;
      const reaches = ranCited !== false || test.result !== 'passed' || runners?.length === 0;
      const score = isOpen && reaches ? closeness.score + (ranAlmostAlone ? RAN_CITED : 0) : 0;
      return { ...closeness, test, score, ranCited, tie: tags[index]?.includes(at + 1) ? 'tag' : null };
    });
  });
  const ties = pairUp(links);
  return links.map((row, at) => {
    const subject = subjects[at] as TestSubject;
    // A criterion that asks for tests is about the one that it cites, and takes it from no other criterion.
    const asked = (test: KnownTest) =>
      subject.parsed.kind === 'tests' && isCited(test, subject.cited) ? 'sure' : null;
    return row.map((link, index) => ({ ...link, tie: link.tie ?? asked(link.test) ?? ties[at]?.[index] ?? null }));
  });
}
