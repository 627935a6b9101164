import * as z from 'zod';
import { failedWith } from '../../domain/errors.ts';
import type { GitHub } from '../../domain/forge.ts';
import { type Access, Connection } from './connection.ts';
import { failure } from './failures.ts';
import { Memo } from './memo.ts';
import type { Pace } from './pace.ts';
import { repositoryApi } from './repository.ts';
import type { Self } from './scope.ts';
import type { Transport } from './transport.ts';

const ACTIONS_SLUG = 'github-actions';
const ACTIONS_LOGIN = `${ACTIONS_SLUG}[bot]`;
const LOGIN_SECONDS = 3600;

const user = z.object({ login: z.string() });

/** Works with a person's token, a workflow's token, or none. */
export function tokenClient(token: string | null, transport: Transport, pace: Pace): GitHub {
  const access: Access = {
    async credential() {
      if (token === null) return { kind: 'anonymous', token };
      if (/^[!-~]+$/.test(token)) return { kind: 'token', token };
      throw failure(
        'unauthorized',
        'GITHUB_TOKEN holds a space or another character that no token has. Copy it again.',
      );
    },
    writeTurn: () => pace('token'),
  };

  async function askLogin(): Promise<string | null> {
    if (token === null) return null;
    try {
      return (await new Connection(transport, access).get('/user', user)).login;
    } catch (error) {
      // A workflow's token has no user.
      if (failedWith(error, 'forbidden')) return ACTIONS_LOGIN;
      throw error;
    }
  }

  const logins = new Memo<'token', string | null>(LOGIN_SECONDS);
  const ownLogin = () => logins.get('token', askLogin);
  const self: Self = {
    wrote: async ({ login }) => login === (await ownLogin()),
    runsAs: async ({ slug }) => slug === ACTIONS_SLUG && (await ownLogin()) === ACTIONS_LOGIN,
  };

  return { app: null, repository: (name) => repositoryApi(name, transport, access, self) };
}
