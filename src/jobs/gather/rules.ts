import { InputError } from '../../domain/errors.ts';
import type { RepositoryApi } from '../../domain/forge.ts';
import { findSettingsFiles, modeOfBrokenFile, parseRepositorySettings } from '../../domain/settings/repository.ts';
import type { State } from '../../state/state.ts';
import type { RepositoryRules } from '../facts.ts';

/** The repository's settings, from its default branch, where a pull request cannot change them. */
export async function gatherRules(
  modes: State['modes'],
  api: RepositoryApi,
  repository: string,
): Promise<RepositoryRules> {
  const [files, last] = await Promise.all([
    findSettingsFiles((path) => api.defaultBranchFile(path)),
    modes.get(repository),
  ]);
  try {
    const settings = parseRepositorySettings(files);
    // Storing `enforce` again keeps its record from expiring.
    const due = settings.mode === 'enforce' || last?.mode !== 'advise';
    return { ...settings, broken: null, modeToStore: due ? settings.mode : undefined };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const mode = [last?.mode, ...files.map(modeOfBrokenFile)].includes('enforce') ? 'enforce' : 'advise';
    return { ...parseRepositorySettings([]), mode, broken: error.message };
  }
}
