import { fileAtDefaultBranch, mergedPulls } from '../../adapters/git/merged-history.ts';
import type { Repository } from '../../adapters/git/repository.ts';
import { signalsNeeded } from '../../analysis/signals.ts';
import type { PullRequest, RepositoryApi } from '../../domain/forge.ts';
import {
  findSettingsFiles,
  parseRepositorySettings,
  type RepositorySettings,
} from '../../domain/settings/repository.ts';
import type { PullToLink } from '../../domain/tracker.ts';
import type { TicketToVerify } from '../../domain/verdict.ts';
import { type Judged, judgeChange } from '../gather/judge-change.ts';
import { judgePull, readSignals } from '../pull/assess.ts';
import { compare, pullToLink } from '../pull/survey.ts';
import type { Services } from '../services.ts';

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

function mergedOnGitHub(services: Services, api: RepositoryApi, pull: PullRequest, exclude: string[]): Merged {
  return {
    ...pull,
    target: pull.baseRef,
    mergedAt: pull.mergedAt ?? pull.updatedAt,
    approvers: async () => (await api.reviews(pull)).approvedBy,
    async open() {
      const { mergeBase: baseSha, messages } = await compare(api, pull);
      return {
        linker: pullToLink(pull, messages),
        async judge(tickets) {
          const signals = await readSignals(api, pull, signalsNeeded(tickets.flatMap(({ criteria }) => criteria)));
          return judgePull(services, { api, pull }, { baseSha, headSha: pull.headSha }, { tickets, signals, exclude });
        },
      };
    },
  };
}

export async function historyOnGitHub(services: Services, repository: string, count: number): Promise<History> {
  const api = services.github.repository(repository);
  const [pulls, file] = await Promise.all([
    api.mergedPulls(count),
    findSettingsFiles((path) => api.defaultBranchFile(path)),
  ]);
  const rules = parseRepositorySettings(file);
  return { repository, rules, pulls: pulls.map((pull) => mergedOnGitHub(services, api, pull, rules.exclude)) };
}

/** Git knows no labels, CI or reviews, and of a description only what the merge message kept. */
export async function historyInGit(
  services: Services,
  repository: string,
  clone: Repository,
  count: number,
): Promise<History> {
  const rules = parseRepositorySettings(await findSettingsFiles((path) => fileAtDefaultBranch(clone, path)));
  const asked = { signals: { ci: null, reviews: null }, exclude: rules.exclude };
  const pulls = (await mergedPulls(clone, count)).map(
    (pull): Merged => ({
      ...pull,
      labels: [],
      target: '',
      headSha: pull.range.headSha,
      approvers: async () => [],
      open: async () => ({
        linker: { ...pull, repository, private: true, number: undefined },
        judge: (tickets) => judgeChange(services, clone, pull.range, { ...asked, tickets }),
      }),
    }),
  );
  return { repository, rules, pulls };
}
