import { InputError } from '../../domain/errors.ts';
import type { RepositoryApi } from '../../domain/forge.ts';
import {
  modeOfBrokenFile,
  parseRepositorySettings,
  REPOSITORY_SETTINGS_PATH,
  type RepositorySettings,
} from '../../domain/settings/repository.ts';
import type { State } from '../../state/state.ts';

export interface Rules extends RepositorySettings {
  /** What is wrong with the settings file, with its line. The defaults then apply, but for the mode. */
  broken: string | null;
}

/** The repository's settings, from its default branch, where a pull request cannot change them. */
export async function readRules({ modes }: State, api: RepositoryApi, repository: string): Promise<Rules> {
  const [bytes, last] = await Promise.all([api.defaultBranchFile(REPOSITORY_SETTINGS_PATH), modes.get(repository)]);
  try {
    const settings = parseRepositorySettings(bytes);
    if (settings.mode === 'enforce' || last?.mode !== 'advise') await modes.set({ mode: settings.mode }, repository);
    return { ...settings, broken: null };
  } catch (error) {
    if (!bytes || !(error instanceof InputError)) throw error;
    const mode = last?.mode === 'enforce' ? 'enforce' : modeOfBrokenFile(bytes);
    return { ...parseRepositorySettings(null), mode, broken: error.message };
  }
}
