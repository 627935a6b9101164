import { posix } from 'node:path';
import type { Change } from '../../domain/change.ts';
import type { ReportedTest, TestResults } from '../../domain/test-results.ts';
import type { TreeSearch } from '../../domain/tree.ts';
import type { TicketToVerify } from '../../domain/verdict.ts';
import { nearestTo } from '../code/modules.ts';
import { isTelling, queryOf } from '../criterion/query.ts';
import { singleTermsOf, tokensOf } from '../text/terms.ts';
import { FEW_RUNNERS } from './line-coverage.ts';
import type { ReportPaths } from './report-paths.ts';
import { filesNamedBy } from './reported-runs.ts';
import { tagFinder } from './tags.ts';

const MOST_TESTS = 10;
const NEAREST_FILES = 100;
/** A title is in a criterion's words from this share of them on. */
const TITLED = 0.6;
const TEST_PATH = /test|spec/i;

/** How surely a reported name is about one of the criteria, from 0 to 2. */
function closenessFinder(tickets: readonly TicketToVerify[]): (test: ReportedTest) => number {
  const finders = tickets.map(({ key }) => tagFinder(key));
  const queries = tickets.flatMap(({ criteria }) => criteria.map(({ text }) => queryOf(text).filter(isTelling)));
  return ({ name }) => {
    if (finders.some((find) => find(name).length > 0)) return 2;
    const terms = singleTermsOf(name);
    return Math.max(
      0,
      ...queries.map((query) => query.filter(({ term }) => terms.has(term)).length / (query.length + 0.5)),
    );
  };
}

/** The tests that, with few others, ran a line that the change adds. */
function rareRunners({ coverage }: TestResults, { files }: Change): string[] {
  const ids = coverage.flatMap(({ path, byTest = {} }) => {
    const added = files.find((file) => file.path === path)?.symbols.flatMap((symbol) => symbol.added) ?? [];
    const runners = new Map(added.map((line): [number, string[]] => [line, []]));
    for (const [id, lines] of Object.entries(byTest)) for (const line of lines) runners.get(line)?.push(id);
    return [...runners.values()].filter(({ length }) => length <= FEW_RUNNERS).flat();
  });
  return [...new Set(ids)].filter((id) => !files.some(({ path }) => id.startsWith(`${path}::`)));
}

/** Where to look for tests outside the diff that the reports tie to the change. Only their code shows what they assert. */
export function searchesForTests(
  results: TestResults,
  tickets: readonly TicketToVerify[],
  change: Change,
  paths: ReportPaths,
): TreeSearch[] {
  const closenessOf = closenessFinder(tickets);
  const titled = results.tests
    .flatMap((test) => {
      const closeness = closenessOf(test);
      return closeness >= TITLED ? { test, closeness } : [];
    })
    .sort((a, b) => b.closeness - a.closeness)
    .map(({ test }): Omit<ReportedTest, 'result'> => test);
  const runners = rareRunners(results, change).map((id) => ({
    name: id.split('::').at(-1) ?? '',
    group: id.split('::')[0] ?? '',
  }));
  const read = new Set([...change.files, ...(change.related ?? [])].map(({ path }) => path));
  const testFiles = change.treePaths.filter((path) => TEST_PATH.test(path));
  const nearest = nearestTo(change.files[0]?.path ?? '', testFiles).slice(0, NEAREST_FILES);
  return [...titled.slice(0, MOST_TESTS), ...runners.slice(0, MOST_TESTS)].flatMap((test) => {
    const named = filesNamedBy(test, '.py').flatMap((spelling) => paths.possible(spelling));
    const owner = test.group.split(/[$+]/)[0]?.split(/[./]/).at(-1);
    const ofClass = testFiles.filter((path) =>
      [posix.parse(path).name, posix.basename(posix.dirname(path))].includes(owner ?? ''),
    );
    // The title's own words come last in a name, after those of its groups.
    const words = tokensOf(test.name.replace(/[([].*/s, '')).slice(-3);
    const word = words.toSorted((a, b) => b.length - a.length)[0];
    const within = ([named, ofClass].find((some) => some.length > 0) ?? nearest).filter((path) => !read.has(path));
    return word && within.length > 0 ? { word, paths: within, most: 3 } : [];
  });
}
