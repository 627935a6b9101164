import { type Repository, snapshotWorkTree } from '../changes/local.ts';

export interface Head {
  repository: Repository;
  head: string;
  uncommitted: boolean;
}

/** Runs `work` on the named commit, or else on the work tree as it is now. */
export async function withHead<T>(
  repository: Repository,
  head: string | undefined,
  work: (head: Head) => Promise<T>,
): Promise<T> {
  if (head || repository.root === null) return work({ repository, head: head || 'HEAD', uncommitted: false });
  const snapshot = await snapshotWorkTree(repository);
  try {
    return await work({ repository: snapshot.repository, head: snapshot.head, uncommitted: true });
  } finally {
    snapshot.dispose();
  }
}
