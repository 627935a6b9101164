import { posix } from 'node:path';
import { ReportPaths } from '../../analysis/tests/report-paths.ts';
import { searchesForTests } from '../../analysis/tests/wanted-tests.ts';
import type { Change } from '../../domain/change.ts';
import type { ReportSource } from '../../domain/test-results.ts';
import type { Tree } from '../../domain/tree.ts';
import type { Question, TicketToVerify } from '../../domain/verdict.ts';
import type { ReadRelated } from './gather-change.ts';

const MOST_GO_MODULES = 100;

/** The folder of each module path, since Go's reports name files by their import paths. */
async function goModulesOf({ treePaths }: Change, tree: Tree): Promise<Map<string, string>> {
  const manifests = await tree.read(
    treePaths.filter((path) => posix.basename(path) === 'go.mod').slice(0, MOST_GO_MODULES),
  );
  return new Map(
    manifests.flatMap(({ path, lines }) => {
      const module = /^\s*module\s+"?([^\s"]+)/m.exec(lines.join('\n'))?.[1];
      return module ? [[module, posix.dirname(path)] as const] : [];
    }),
  );
}

/** What the reports say of a change, and the change with the tests outside its diff that they point to. */
export async function gatherTestResults(
  { read, fromFork = false }: ReportSource,
  tickets: readonly TicketToVerify[],
  { change, tree, readRelated }: { change: Change; tree: Tree; readRelated: ReadRelated },
): Promise<Pick<Question, 'change' | 'reports'>> {
  if (!read) return { change };
  const paths = new ReportPaths(change.treePaths, await goModulesOf(change, tree));
  const results = await read({
    resolve: (spellings, report) => paths.resolve(spellings, report),
    changed: new Set(change.files.map(({ path }) => path)),
  });
  const withTests = await readRelated(change, searchesForTests(results, tickets, change, paths));
  return {
    change: { ...withTests, degraded: withTests.degraded || Boolean(results.degraded) },
    reports: { ...results, fromFork },
  };
}
