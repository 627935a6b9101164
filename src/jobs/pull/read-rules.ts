import { InputError } from '../../domain/errors.ts';
import type { RepositoryApi } from '../../domain/forge.ts';
import {
  findSettingsFiles,
  modeOfBrokenFile,
  parseRepositorySettings,
  type RepositorySettings,
} from '../../domain/settings/repository.ts';
import type { State } from '../../state/state.ts';

export interface Rules extends RepositorySettings {
  /** What is wrong with the settings file, with its line. The defaults then apply, but for the mode. */
  broken: string | null;
}

/** The repository's settings, from its default branch, where a pull request cannot change them. */
export async function readRules({ modes }: State, api: RepositoryApi, repository: string): Promise<Rules> {
  const [files, last] = await Promise.all([
    findSettingsFiles((path) => api.defaultBranchFile(path)),
    modes.get(repository),
  ]);
  try {
    const settings = parseRepositorySettings(files);
    if (settings.mode === 'enforce' || last?.mode !== 'advise') await modes.set({ mode: settings.mode }, repository);
    return { ...settings, broken: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const mode = [last?.mode, ...files.map(modeOfBrokenFile)].includes('enforce') ? 'enforce' : 'advise';
    return { ...parseRepositorySettings([]), mode, broken: error.message };
  }
}
