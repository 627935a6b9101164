import * as z from 'zod';
import { failedWith } from '../../domain/errors.ts';
import type { Forge } from '../../domain/forge.ts';
import { Connection } from './connection.ts';
import { githubError } from './failures.ts';
import type { Client, SignIn } from './octokit.ts';
import { repositoryApi } from './repository.ts';
import { ACTIONS_SLUG } from './schemas.ts';
import type { Identity } from './scope.ts';

const ACTIONS_LOGIN = `${ACTIONS_SLUG}[bot]`;
const BAD_TOKEN = 'GITHUB_TOKEN holds a space or another character that no token has. Copy it again.';

const user = z.object({ login: z.string() }).transform(({ login }) => login);

/** Works with a person's token, a workflow's token, or none. */
export function tokenClient(token: string | null, signIn: SignIn, webUrl: string): Forge {
  let client: Promise<Client> | undefined;
  const api = new Connection(async () => {
    if (token && !/^[!-~]+$/.test(token)) throw githubError('unauthorized', BAD_TOKEN);
    client ??= signIn(token ? { kind: 'token', auth: { token } } : { kind: 'anonymous', auth: {} });
    return client;
  });

  let login: Promise<string> | undefined;
  async function ownLogin(): Promise<string | null> {
    if (!token) return null;
    login ??= api.get('/user', user).catch((error: unknown) => {
      // A workflow's token has no user.
      if (failedWith(error, 'forbidden')) return ACTIONS_LOGIN;
      login = undefined;
      throw error;
    });
    return login;
  }

  const self: Identity = {
    wrote: async (writer) => writer.login === (await ownLogin()),
    runsAs: async ({ slug }) => slug === ACTIONS_SLUG && (await ownLogin()) === ACTIONS_LOGIN,
  };

  return { app: null, repository: (name) => repositoryApi({ name, webUrl, api, self }) };
}
