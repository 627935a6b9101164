import type { Repository } from '../../adapters/git/repository.ts';
import type { TreeItem } from '../../adapters/git/run/trees.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';
import type { PullFiles, Tracker } from '../../domain/tracker.ts';
import type { PullRecords } from './pull-records.ts';

/** What every step of a trace reads from. */
export interface Release {
  repository: Repository;
  /** `owner/repo`, from the remote `origin`. */
  origin: string | null;
  rules: RepositorySettings;
  /** The commit at which everything is judged. */
  end: { sha: string; items: ReadonlyMap<string, TreeItem>; files: PullFiles };
  trackers: readonly Tracker[];
  pulls: PullRecords;
}

/** Enough to keep git, the language servers and the network busy at once. */
export const AT_ONCE = { concurrency: 4 };
