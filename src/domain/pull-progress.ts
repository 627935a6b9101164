import type { Evidence, Status, Verdict } from './verdict.ts';

/** Where one pull request stands on one ticket. */
export interface PullProgress {
  key: string;
  url: string;
  /** `gone` once it was closed unmerged, or links the ticket no longer. */
  state: 'open' | 'merged' | 'gone';
  installation?: number;
  private: boolean;
  /** It predates the installation, and so is no reason for a first comment. */
  quiet: boolean;
  commitSha: string;
  merge: { sha: string; at: string } | null;
  /** Hashes the ticket and its other pull requests as this one last saw them. It is stored under this name. */
  basis: string;
  score: number | null;
  /** The ticket's stated criteria. Evidence is kept once the pull request has merged. */
  rows: { id: string; status: Status; carried: boolean; confidence: number; evidence: Evidence[] }[];
}

export function progressRowOf(
  { id, status, basis, confidence, evidence }: Verdict,
  merged: boolean,
): PullProgress['rows'][number] {
  const places = merged ? evidence.map(({ excerpt: _, ...place }) => place) : [];
  return { id, status, carried: basis === 'earlier-pr', confidence, evidence: places };
}
