import { LRUCache } from 'lru-cache';
import { failedWith } from '../../domain/errors.ts';
import type { Forge } from '../../domain/forge.ts';
import { appApi } from './app-api.ts';
import { Connection } from './connection.ts';
import type { Client, SignIn } from './octokit.ts';
import { repositoryApi } from './repository.ts';
import type { Identity } from './scope.ts';

export interface AppAuth {
  appId: number;
  privateKey: string;
}

// An installation token lasts an hour. What is left over lets a slow fetch finish.
const TOKEN_MS = 50 * 60_000;
// A repository can move to another installation.
const LOOKUP_MS = 10 * 60_000;

export function appClient(credentials: AppAuth, signIn: SignIn, webUrl: string): Forge {
  const tokens = new LRUCache<string, string>({ max: 10_000, ttl: TOKEN_MS });
  /** By installation id. The app itself is 0. */
  const clients = new LRUCache<number, Promise<Client>>({
    max: 500,
    memoMethod(installationId) {
      if (installationId === 0) return signIn({ kind: 'app', auth: credentials });
      const auth = { ...credentials, installationId, cache: tokens };
      return signIn({ kind: 'installation', auth, forgetToken: () => tokens.delete(String(installationId)) });
    },
  });
  const installationIds = new LRUCache<string, number>({
    max: 10_000,
    ttl: LOOKUP_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (name) => (await app.installationOf(name)).id,
  });

  async function asInstallation(id: number): Promise<Client> {
    const client = await clients.memo(id);
    await client.reader.auth({ type: 'installation' });
    return client;
  }

  async function asInstallationOn(name: string): Promise<Client> {
    return asInstallation(await installationIds.forceFetch(name)).catch(async (error: unknown) => {
      if (!failedWith(error, 'not-found')) throw error;
      // Installing the app again gives it a new id.
      return asInstallation(await installationIds.forceFetch(name, { forceRefresh: true }));
    });
  }

  const app = appApi(new Connection(() => clients.memo(0)), (id) => new Connection(() => asInstallation(id)));

  const self: Identity = {
    async wrote({ login, isBot, appId }) {
      if (!isBot) return false;
      return appId === null ? login === `${(await app.identity()).slug}[bot]` : appId === credentials.appId;
    },
    runsAs: async ({ id }) => id === credentials.appId,
  };

  return {
    app,
    repository(name, id) {
      const api = new Connection(() => (id === undefined ? asInstallationOn(name.toLowerCase()) : asInstallation(id)));
      return repositoryApi({ name, webUrl, api, self });
    },
  };
}
