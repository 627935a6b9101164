import { pullFilesIn } from '../../adapters/git/pull-files.ts';
import type { Repository } from '../../adapters/git/repository.ts';
import { listTree } from '../../adapters/git/run/trees.ts';
import type { Tracker } from '../../domain/tracker.ts';
import { readLocalRules } from '../gather/local-rules.ts';
import { readingOnce } from './find-ticket.ts';
import { openPullRecords, type RecordSources } from './pull-records.ts';
import type { Release } from './release.ts';

export async function openRelease(
  repository: Repository,
  sha: string,
  { trackers, ...sources }: RecordSources & { trackers: readonly Tracker[] },
): Promise<Release> {
  const { origin } = sources;
  const [rules, items] = await Promise.all([readLocalRules(repository), listTree(repository, sha)]);
  const files = pullFilesIn((use) => use(repository), { baseSha: sha, headSha: sha }, rules.specs, {
    differences: [],
    head: items,
  });
  return {
    repository,
    origin,
    rules,
    end: { sha, items, files },
    // Without a remote, `#12` is an issue of no repository.
    trackers: trackers.filter(({ name }) => origin || name !== 'github').map(readingOnce),
    pulls: openPullRecords(sources),
  };
}
