import { join } from 'node:path';
import { createGitCache } from '../../adapters/git/git-cache.ts';
import { createGitHub } from '../../adapters/github/client.ts';
import { createJira } from '../../adapters/jira/client.ts';
import type { Jira } from '../../adapters/jira/jira.ts';
import type { GitHub } from '../../domain/forge.ts';
import type { Analyser, Services } from '../../jobs/services.ts';
import { appCredentialsOf } from '../config/credentials.ts';
import { dataDirOf, githubAddressOf, jiraAccessOf, variable } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';

export function openJira({ env, settings }: Config): Jira | null {
  const access = jiraAccessOf(env);
  const { criteria_fields } = settings.jira;
  return access && createJira({ ...access, criteriaFields: criteria_fields.length ? criteria_fields : undefined });
}

/** As the app where it is set up, since only the app can write a check and find its own comment. */
export function openGitHub({ env, settings }: Config): GitHub {
  const token = variable(env, 'GITHUB_TOKEN');
  return createGitHub({
    baseUrl: githubAddressOf(env).apiUrl,
    auth: appCredentialsOf(env) ?? (token ? { token } : null),
    writeIntervalSeconds: settings.github.write_interval,
  });
}

/** Adds the outside services. A command, unlike the server, has no queue and no limits. */
export function connect(config: Config, analyser: Analyser, role: Partial<Services> = {}): Services {
  const { env, settings } = config;
  return {
    ...analyser,
    github: openGitHub(config),
    githubHost: githubAddressOf(env).host,
    jira: openJira(config),
    gitCache: createGitCache({ dir: join(dataDirOf(env), 'git'), maxMegabytes: settings.cache.git_max_megabytes }),
    markerSecret: appCredentialsOf(env)?.privateKey ?? '',
    limits: null,
    enqueue: async () => {},
    readsAnyProject: true,
    ...role,
  };
}
