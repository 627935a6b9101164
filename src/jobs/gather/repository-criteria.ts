import { matchesGlob } from '../../adapters/git/files/glob.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';
import type { PullFiles } from '../../domain/tracker.ts';

export type CriteriaSettings = Pick<RepositorySettings, 'definition_of_done' | 'rules'>;

/** As in git, a pattern that names a folder covers all that is in it. */
function covers(pattern: string, path: string): boolean {
  const glob = pattern.replace(/^\.?\/|\/$/g, '');
  return matchesGlob(glob, path) || matchesGlob(`${glob}/**`, path);
}

/** The definition of done, then the criteria of each rule whose paths the change touches. */
export async function repositoryCriteria(
  { definition_of_done, rules }: CriteriaSettings,
  files: Pick<PullFiles, 'changed'> | undefined,
): Promise<string[]> {
  const changed = rules.length && files ? await files.changed() : [];
  const due = rules.filter(({ paths }) => paths.some((pattern) => changed.some((path) => covers(pattern, path))));
  return [...new Set([...definition_of_done, ...due.flatMap(({ criteria }) => criteria)])];
}
