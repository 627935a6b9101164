import type { Codebase } from '../code/codebase.ts';
import { allOfKind, type Fact } from '../code/file-facts.ts';
import { endLineOf } from '../code/syntax.ts';
import type { ParsedCriterion } from '../criterion/parse.ts';
import { isTelling } from '../criterion/query.ts';
import { type Clue, CODE_WORD, cluesOf, sharedOut, spellingsOf, type TestSubject } from './clues.ts';
import type { Scored } from './pair-up.ts';
import { IN_TEST, type TestWords } from './test-words.ts';

/** Its score is for what the test shares with this criterion and its code, and few other tests and criteria do. */
export interface Closeness extends Scored {
  /** The share of the criterion's telling words that the test has, and that its title has. */
  words: number;
  titled: number;
}

/** What a call of the cited function adds to a score, and the share that a test of other code keeps. */
const CALL = 1;
const OTHER_CODE = 0.4;

const placeOf = ({ terms }: TestWords, spellings: readonly string[]): number =>
  Math.max(...spellings.map((term) => terms.get(term) ?? 0));

function shareOf({ query }: ParsedCriterion, test: TestWords, least: number): number {
  const telling = query.filter(isTelling);
  return telling.filter((each) => placeOf(test, spellingsOf(each)) >= least).length / (telling.length + 0.5);
}

function holdsCited(functions: readonly Fact[], { cited }: TestSubject): boolean {
  const line = cited?.start_line ?? 0;
  return functions.some(({ file, node }) => file.path === cited?.path && node.line <= line && line <= endLineOf(node));
}

/** A unit test of one new function is seldom about another, even about one that calls it. */
function testsOtherCode(test: TestWords, subject: TestSubject): boolean {
  return test.isUnitTest && !holdsCited(test.calls, subject);
}

/** A word counts for less the more tests have it in as good a place. */
function scoresOf(clues: readonly Clue[], tests: readonly TestWords[]): number[] {
  const scores = tests.map(() => 0);
  for (const { terms, weight } of clues) {
    const places = tests.map((test) => placeOf(test, terms));
    const inTitles = places.filter((place) => place === IN_TEST.title).length;
    const anywhere = places.reduce((sum, place) => sum + Math.min(place, 1), 0);
    for (const [test, place] of places.entries()) {
      const holders = place === IN_TEST.title ? inTitles : Math.max(1, anywhere);
      scores[test] = (scores[test] ?? 0) + (weight * place) / Math.sqrt(holders);
    }
  }
  return scores;
}

/** How close each test is to each criterion of one ticket. The outer list follows the criteria. */
export function closenessOf(
  subjects: readonly TestSubject[],
  tests: readonly TestWords[],
  code: Codebase,
): Closeness[][] {
  if (tests.length === 0) return subjects.map(() => []);
  const clues = subjects.map((subject) => cluesOf(subject, code));
  const shared = sharedOut(clues, subjects);
  return subjects.map((subject, at) => {
    const scores = scoresOf(shared[at] ?? [], tests);
    const callers = tests.filter(({ calls }) => holdsCited(calls, subject));
    const file = code.file(subject.cited?.path ?? '');
    const citesFunction = file !== undefined && holdsCited(allOfKind(file, 'function'), subject);
    const telling = (clues[at] ?? []).filter(({ weight }) => weight >= CODE_WORD);
    return tests.map((test, index) => {
      const score = (scores[index] ?? 0) + (callers.includes(test) ? CALL / Math.sqrt(callers.length) : 0);
      return {
        score: citesFunction && testsOtherCode(test, subject) ? OTHER_CODE * score : score,
        words: shareOf(subject.parsed, test, IN_TEST.group),
        titled: shareOf(subject.parsed, test, IN_TEST.title),
        byTitle: telling.some(({ terms }) => placeOf(test, terms) === IN_TEST.title),
      };
    });
  });
}
