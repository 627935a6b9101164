import { type Repository, snapshotWorkTree } from './local.ts';
import { askGit } from './run/ask-git.ts';

export interface Head {
  repository: Repository;
  head: string;
  uncommitted: boolean;
}

/** Runs `work` on the named commit, or else on the work tree as it is now. A clean work tree is HEAD. */
export async function withHead<T>(
  repository: Repository,
  head: string | undefined,
  work: (head: Head) => Promise<T>,
): Promise<T> {
  if (head || repository.root === null) return work({ repository, head: head || 'HEAD', uncommitted: false });
  const snapshot = await snapshotWorkTree(repository);
  try {
    const trees = await askGit(snapshot.repository, ['rev-parse', 'HEAD^{tree}', `${snapshot.head}^{tree}`]);
    const uncommitted = new Set(trees?.split('\n')).size !== 1;
    return await work({ repository: snapshot.repository, head: uncommitted ? snapshot.head : 'HEAD', uncommitted });
  } finally {
    snapshot.dispose();
  }
}
