import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import type { AppApi, Installation } from '../../domain/forge.ts';
import type { Connection } from './connection.ts';
import { deliveriesApi } from './deliveries.ts';
import { githubError } from './failures.ts';
import { repositoryPath } from './paths.ts';
import { repositoryInfo, time } from './schemas.ts';

const IDENTITY_MS = 3_600_000;

const grants = { permissions: z.record(z.string(), z.string()), events: z.array(z.string()) };

const identity = z.object({ id: z.number(), slug: z.string(), ...grants });

const installation = z
  .object({
    id: z.number(),
    // An enterprise has a slug in place of a login.
    account: z.object({ login: z.string().optional(), slug: z.string().optional() }).nullable(),
    created_at: time,
    suspended_at: z.string().nullish(),
    ...grants,
  })
  .transform(
    ({ id, account, created_at, suspended_at, permissions, events }): Installation => ({
      id,
      account: account?.login ?? account?.slug ?? 'ghost',
      createdAt: created_at,
      suspended: Boolean(suspended_at),
      permissions,
      events,
    }),
  );

export function appApi(api: Connection, asInstallation: (id: number) => Connection): AppApi {
  const identities = new LRUCache<string, z.infer<typeof identity>>({
    max: 1,
    ttl: IDENTITY_MS,
    fetchMethod: (path) => api.get(path, identity),
  });
  return {
    ...deliveriesApi(api),

    identity: () => identities.forceFetch('/app'),

    installations: () => api.list('/app/installations', z.array(installation)),

    async installationOf(repository) {
      const found = await api.find(`${repositoryPath(repository)}/installation`, installation);
      if (found) return found;
      throw githubError(
        'not-found',
        `The GitHub App is not installed on ${repository}. Check the name, or install it there.`,
      );
    },

    repositories: (installationId) =>
      asInstallation(installationId).list('/installation/repositories', z.array(repositoryInfo)),
  };
}
