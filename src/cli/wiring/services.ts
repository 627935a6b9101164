import { join } from 'node:path';
import { createGitCache } from '../../adapters/git/git-cache.ts';
import { createGitHub } from '../../adapters/github/client.ts';
import type { Forge } from '../../domain/forge.ts';
import type { Tracker } from '../../domain/tracker.ts';
import type { Analyser } from '../../jobs/analyser.ts';
import type { PullJobDeps } from '../../jobs/pull/pull-job.ts';
import { SlowResults } from '../../jobs/pull/slow-model.ts';
import { appCredentialsOf } from '../config/credentials.ts';
import { dataDirOf, githubAddressOf, variable } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';
import { TRACKERS, trackerSetupOf } from './trackers.ts';

/** As the app where it is set up, since only the app can write a check and find its own comment. */
export function openGitHub({ env, settings }: Config): Forge {
  const token = variable(env, 'GITHUB_TOKEN');
  return createGitHub({
    ...githubAddressOf(env),
    auth: appCredentialsOf(env) ?? (token ? { token } : null),
    writeIntervalSeconds: settings.github.write_interval,
  });
}

interface Role extends Partial<PullJobDeps> {
  githubHost?: string;
  readsAnyProject?: boolean;
}

export function openTrackers(config: Config, role: Role = {}): Tracker[] {
  const { github = openGitHub(config), githubHost = githubAddressOf(config.env).host } = role;
  return TRACKERS.map((kind) => kind.open(trackerSetupOf(config, role.readsAnyProject), { github, githubHost }));
}

/** Adds the outside services. A command, unlike the server, has no queue and no limits. */
export function connect(config: Config, analyser: Analyser, role: Role = {}): PullJobDeps {
  const { env, settings } = config;
  const github = role.github ?? openGitHub(config);
  return {
    ...analyser,
    github,
    trackers: openTrackers(config, { ...role, github }),
    gitCache: createGitCache({ dir: join(dataDirOf(env), 'git'), maxMegabytes: settings.cache.git_max_megabytes }),
    markerSecret: appCredentialsOf(env)?.privateKey ?? '',
    limits: null,
    slowResults: new SlowResults(),
    enqueue: async () => {},
    ...role,
  };
}
