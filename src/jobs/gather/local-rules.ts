import { defaultBranchReader } from '../../adapters/git/default-branch.ts';
import type { Repository } from '../../adapters/git/repository.ts';
import {
  findSettingsFiles,
  parseRepositorySettings,
  type RepositorySettings,
} from '../../domain/settings/repository.ts';

/** The settings on a local repository's default branch. */
export async function readLocalRules(repository: Repository): Promise<RepositorySettings> {
  return parseRepositorySettings(await findSettingsFiles(await defaultBranchReader(repository, '.github')));
}
