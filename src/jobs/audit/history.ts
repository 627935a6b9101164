import type { GitCache } from '../../adapters/git/git-cache.ts';
import { mergedPulls } from '../../adapters/git/merged-history.ts';
import { pullFilesIn } from '../../adapters/git/pull-files.ts';
import type { Repository } from '../../adapters/git/repository.ts';
import type { Forge, PullRequest, RepositoryApi } from '../../domain/forge.ts';
import {
  findSettingsFiles,
  parseRepositorySettings,
  type RepositorySettings,
} from '../../domain/settings/repository.ts';
import type { PullToLink } from '../../domain/tracker.ts';
import type { TicketToVerify } from '../../domain/verdict.ts';
import type { Analyser } from '../analyser.ts';
import { type Judged, judgeChange } from '../gather/judge-change.ts';
import { readLocalRules } from '../gather/local-rules.ts';
import { compareWithBase, pullToLink } from '../gather/pull.ts';
import { filesOfPull, gatherSignals, judgePull } from '../gather/pull-change.ts';

export interface Merged {
  number: number;
  title: string;
  author: string;
  labels: string[];
  /** The branch that it was merged into. */
  target: string;
  headSha: string;
  mergedAt: string;
  /** The maintainers other than the author who approved its last commit. */
  approvers(): Promise<string[]>;
  open(): Promise<{ linker: PullToLink; judge(tickets: TicketToVerify[]): Promise<Judged> }>;
}

export interface History {
  repository: string;
  rules: RepositorySettings;
  /** Most recently merged first. */
  pulls: Merged[];
}

type Fetcher = Analyser & { gitCache: GitCache };

function mergedOnGitHub(
  analyser: Fetcher,
  api: RepositoryApi,
  pull: PullRequest,
  { exclude, specs }: RepositorySettings,
): Merged {
  return {
    ...pull,
    target: pull.baseRef,
    mergedAt: pull.mergedAt ?? pull.updatedAt,
    approvers: async () => (await api.reviews(pull)).approvedBy,
    async open() {
      const comparison = await compareWithBase(api, pull);
      const { mergeBase: baseSha, messages } = comparison;
      return {
        linker: {
          ...pullToLink(pull, messages),
          files: filesOfPull(analyser.gitCache, { api, pull }, comparison, specs),
        },
        async judge(tickets) {
          const signals = await gatherSignals(api, pull, tickets);
          return judgePull(analyser, { api, pull }, { baseSha, headSha: pull.headSha }, { tickets, signals, exclude });
        },
      };
    },
  };
}

export async function historyOnGitHub(
  analyser: Fetcher & { github: Forge },
  repository: string,
  count: number,
): Promise<History> {
  const api = analyser.github.repository(repository);
  const [pulls, file] = await Promise.all([
    api.mergedPulls(count),
    findSettingsFiles((path) => api.defaultBranchFile(path)),
  ]);
  const rules = parseRepositorySettings(file);
  return { repository, rules, pulls: pulls.map((pull) => mergedOnGitHub(analyser, api, pull, rules)) };
}

/** Git knows no labels, CI or reviews, and of a description only what the merge message kept. */
export async function historyInGit(
  analyser: Analyser,
  repository: string,
  clone: Repository,
  count: number,
): Promise<History> {
  const rules = await readLocalRules(clone);
  const asked = { signals: { ci: null, reviews: null }, exclude: rules.exclude };
  const pulls = (await mergedPulls(clone, count)).map(
    (pull): Merged => ({
      ...pull,
      labels: [],
      target: '',
      headSha: pull.range.headSha,
      approvers: async () => [],
      open: async () => ({
        linker: {
          ...pull,
          repository,
          private: true,
          number: undefined,
          files: pullFilesIn((use) => use(clone), pull.range, rules.specs),
        },
        judge: (tickets) => judgeChange(analyser, clone, pull.range, { ...asked, tickets }),
      }),
    }),
  );
  return { repository, rules, pulls };
}
