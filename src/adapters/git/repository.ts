import type { LRUCache } from 'lru-cache';

export interface TreeItem {
  mode: string;
  id: string;
}

/** A git object store that we only read: the user's own repository, or one job's view of the cache. */
export interface Repository {
  /** Stable across runs: `owner/repo` in the service, the folder's real path locally. */
  name: string;
  /** The top of the work tree, or null for a bare repository. */
  root: string | null;
  gitDir: string;
  /** The whole environment of git processes that read it. */
  env: Record<string, string>;
  /** A folder for temporary files. */
  scratch: string;
  /** The paths of the commits that were last listed, where one is asked for again and again, as in a trace. */
  listings?: LRUCache<string, ReadonlyMap<string, TreeItem>>;
  /** Only where blobs come on demand: fetches, in one batch, those that are not there yet. */
  fetchBlobs?(ids: readonly string[]): Promise<void>;
}

export interface CommitRange {
  /** The merge base. */
  baseSha: string;
  headSha: string;
}
