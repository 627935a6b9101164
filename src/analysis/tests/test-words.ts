import type { Codebase } from '../code/codebase.ts';
import type { Fact } from '../code/file-facts.ts';
import type { ChangeIndex } from '../locate/change-index.ts';
import { wordsIn } from '../locate/node-text.ts';
import { idiomsWhere } from '../text/idioms.ts';
import { withDigits } from '../text/numbers.ts';
import type { SourceTest } from './source-tests.ts';

/** How much a word counts, by where a test has it. */
export const IN_TEST = { title: 2, body: 1, group: 0.7, helper: 0.35 };

export interface TestWords {
  /** Each term with the most that it counts. */
  terms: ReadonlyMap<string, number>;
  /** The functions of the product that it calls, itself or through its helpers. */
  calls: Fact[];
  /** Its own code calls a function that the change adds, rather than a route or a command. */
  isUnitTest: boolean;
}

/** A function's name runs its words together, and starts with one that says nothing. */
const titleOf = (name: string): string =>
  withDigits(name.replace(/^test_?/i, '').replace(/_|(?<=\p{Ll})(?=\p{Lu})/gu, ' '));

function isAdded({ file, node }: Fact, { change }: Codebase): boolean {
  const changed = change.files.find(({ head }) => head === file);
  return (
    changed?.symbols.some(
      ({ change, role, added }) => change === 'added' && role === 'code' && added.includes(node.line),
    ) ?? false
  );
}

/** Comments do not count. Following calls is most of the cost, so it is done only where `deep` says that it pays. */
export function wordsOfTest(test: SourceTest, code: Codebase, index: ChangeIndex, deep: boolean): TestWords {
  const direct = code.helpersOf(test.fact, 1);
  const helpers = deep ? code.helpersOf(test.fact, 3) : direct;
  const own = helpers.filter(({ file }) => file === test.fact.file);
  const title = [titleOf(test.name), test.displayName ?? ''].join('\n');
  const places: [weight: number, terms: string[]][] = [
    [IN_TEST.helper, index.termsIn(own.map(({ node }) => wordsIn(node)).join('\n'))],
    [IN_TEST.group, index.termsIn(test.groups.map(titleOf).join('\n'))],
    [IN_TEST.body, index.termsIn(wordsIn(test.fact.node))],
    [IN_TEST.title, [...index.termsIn(title), ...idiomsWhere(({ said }) => said.test(title)).map(({ term }) => term)]],
  ];
  return {
    terms: new Map(places.flatMap(([weight, terms]) => terms.map((term) => [term, weight]))),
    calls: helpers.filter(({ file }) => file !== test.fact.file && code.roleOf(file) === 'code'),
    isUnitTest: direct.some((called) => isAdded(called, code)),
  };
}
