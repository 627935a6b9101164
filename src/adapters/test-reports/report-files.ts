import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { asCode } from '../../analysis/rules/result.ts';
import { InputError } from '../../domain/errors.ts';
import { normaliseGlob } from '../../domain/settings/globs.ts';
import { joinResults, type ReportSource, type TestResults } from '../../domain/test-results.ts';
import { inside } from '../workspace/read-source.ts';
import { REPORT_LIMITS } from './limits.ts';
import { readReports } from './read-reports.ts';

const SEARCH = { absolute: true, dot: true, followSymbolicLinks: false, ignore: ['**/node_modules/**', '**/.git/**'] };

/** A file is taken by its very name, even one with brackets. A folder stands for all that is in it. */
async function filesFor(pattern: string, folder: string, confined: boolean): Promise<string[]> {
  const confine = (path: string) => {
    if (confined && inside(folder, path) === null)
      throw new InputError(`${pattern} leads outside the repository. Name reports within ${folder}.`);
  };
  const path = resolve(folder, pattern);
  confine(resolve(folder, normaliseGlob(pattern)));
  const found = await stat(path).catch(() => null);
  const search = () =>
    found ? glob('**', { ...SEARCH, cwd: path }) : glob(normaliseGlob(pattern), { ...SEARCH, cwd: folder });
  const paths = found?.isFile() ? [path] : await search();
  if (confined) for (const each of paths) confine(await realpath(each));
  return paths.sort();
}

async function versionOf(path: string) {
  const { size, mtimeMs, ctimeMs } = await stat(path);
  return [path, size, mtimeMs, ctimeMs];
}

/**
 * The reports on this machine that some patterns name. A pattern is tried in each folder until it matches.
 * If `confined`, no pattern and no link may lead out of its folder.
 */
export async function reportsInFiles(
  patterns: readonly string[],
  folders: readonly string[],
  confined: boolean,
): Promise<ReportSource> {
  const problems: string[] = [];
  const groups: { pattern: string; folder: string; paths: string[] }[] = [];
  for (const pattern of new Set(patterns)) {
    let group = { folder: '', paths: [] as string[] };
    for (const folder of folders)
      if (group.paths.length === 0) group = { folder, paths: await filesFor(pattern, folder, confined) };
    if (group.paths.length === 0) problems.push(`No file matches ${asCode(pattern)}. Run the tests first.`);
    else if (group.paths.length <= REPORT_LIMITS.files) groups.push({ ...group, pattern });
    else problems.push(`${asCode(pattern)} matches over ${REPORT_LIMITS.files.toLocaleString('en')} files.`);
  }
  return {
    identity: [problems, await Promise.all(groups.flatMap(({ paths }) => paths).map(versionOf))],
    awaited: null,
    async read(scope) {
      const all: Partial<TestResults>[] = [{ problems }];
      for (const { pattern, folder, paths } of groups) {
        const files = paths.map((path) => ({ name: inside(folder, path) ?? path, open: () => createReadStream(path) }));
        all.push(await readReports(files, scope, pattern));
      }
      return joinResults(all);
    },
  };
}
