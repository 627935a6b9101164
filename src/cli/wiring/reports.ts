import { openLocalRepository } from '../../adapters/git/local.ts';
import { commitOf } from '../../adapters/git/resolve-commit.ts';
import { askGit } from '../../adapters/git/run/ask-git.ts';
import { InputError } from '../../domain/errors.ts';
import type { ReportSource } from '../../domain/test-results.ts';

export interface ReportOptions {
  testReport?: string[] | undefined;
  coverage?: string[] | undefined;
}

/** The report files that the options name, or nothing if they name none. The readers are loaded only for some. */
export async function reportFilesOf(
  { testReport = [], coverage = [] }: ReportOptions,
  folders: string[],
  confined = false,
): Promise<ReportSource | undefined> {
  const patterns = [...testReport, ...coverage].map((pattern) => pattern.trim()).filter(Boolean);
  if (patterns.length === 0) return undefined;
  const { reportsInFiles } = await import('../../adapters/test-reports/report-files.ts');
  return reportsInFiles(patterns, folders, confined);
}

/** Someone who names a report is there to mend it, so one that cannot be used stops the run. */
export function strictly(source: ReportSource | undefined): ReportSource | undefined {
  const read = source?.read;
  if (!read) return source;
  return {
    ...source,
    async read(scope) {
      const results = await read(scope);
      if (results.problems[0]) throw new InputError(results.problems[0]);
      return results;
    },
  };
}

/** What was tested here: the commit, or the branch that CI merged into the base. Null outside a repository. */
export async function commitsCheckedOut(): Promise<string[] | null> {
  const repository = await openLocalRepository('.').catch(() => null);
  if (!repository) return null;
  // A shallow clone hides a merge's parents from `HEAD^2`, but not from the commit's own text.
  const text = await askGit(repository, ['cat-file', 'commit', 'HEAD']);
  const merged = [...(text ?? '').matchAll(/^parent ([0-9a-f]+)$/gm)].slice(1, 2).map(([, sha = '']) => sha);
  return [await commitOf(repository, 'HEAD'), ...merged];
}
