import type { Evidence, Status } from './verdict.ts';

/** Where one pull request stands on one ticket. */
export interface Standing {
  key: string;
  url: string;
  /** `gone` once it was closed unmerged, or links the ticket no longer. */
  state: 'open' | 'merged' | 'gone';
  installation: number | null;
  private: boolean;
  commitSha: string;
  merge: { sha: string; at: string } | null;
  /** Hashes the ticket and its other pull requests as this one last saw them. */
  basis: string;
  score: number | null;
  /** The criteria that bind. `evidence` is the pull request's own, and is kept once it has merged. */
  rows: { id: string; status: Status; evidence: Evidence[] }[];
}
