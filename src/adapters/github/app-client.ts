import * as z from 'zod';
import { failedWith } from '../../domain/errors.ts';
import type { GitHub } from '../../domain/forge.ts';
import { appApi } from './app-api.ts';
import { type Access, Connection } from './connection.ts';
import { type Credential, failure } from './failures.ts';
import { Memo } from './memo.ts';
import type { Pace } from './pace.ts';
import { repositoryApi } from './repository.ts';
import type { Self } from './scope.ts';
import type { Transport } from './transport.ts';

export interface AppAuth {
  appId: number;
  privateKey: string;
}

// A JWT lasts ten minutes and an installation token an hour. What is left over lets a slow fetch finish.
const JWT_SECONDS = 4 * 60;
const TOKEN_SECONDS = 50 * 60;
// A repository can move to another installation.
const LOOKUP_SECONDS = 10 * 60;

const issuedToken = z.object({ token: z.string().min(1) });

export function appClient(auth: AppAuth, transport: Transport, pace: Pace): GitHub {
  const jwts = new Memo<'app', Credential>(JWT_SECONDS);
  const tokens = new Memo<number, Credential>(TOKEN_SECONDS);
  const lookups = new Memo<string, number>(LOOKUP_SECONDS);

  const credential = () => jwts.get('app', () => signJwt(auth));
  // Getting a token creates no content, so it waits for no turn.
  const issuer = new Connection(transport, { credential, writeTurn: async () => {} });

  async function issueToken(id: number): Promise<Credential> {
    const { token } = await issuer.write('POST', `/app/installations/${id}/access_tokens`, issuedToken);
    return { kind: 'installation', token, discard: () => tokens.forget(id) };
  }

  function installed(id: number): Access {
    return { credential: () => tokens.get(id, () => issueToken(id)), writeTurn: () => pace(`installation ${id}`) };
  }

  const app = appApi(
    new Connection(transport, { credential, writeTurn: () => pace('app') }),
    (id) => new Connection(transport, installed(id)),
  );

  function installedOn(name: string): Access {
    const key = name.toLowerCase();
    const lookUp = async () => installed(await lookups.get(key, async () => (await app.installationOf(name)).id));
    return {
      writeTurn: async () => (await lookUp()).writeTurn(),
      async credential() {
        const access = await lookUp();
        try {
          return await access.credential();
        } catch (error) {
          if (!failedWith(error, 'not-found')) throw error;
          // Installing the app again gives it a new id.
          lookups.forget(key);
          return (await lookUp()).credential();
        }
      },
    };
  }

  const self: Self = {
    async wrote({ login, isBot, appId }) {
      if (!isBot) return false;
      return appId === null ? login === `${(await app.identity()).slug}[bot]` : appId === auth.appId;
    },
    runsAs: async ({ id }) => id === auth.appId,
  };

  return {
    app,
    repository: (name, id) =>
      repositoryApi(name, transport, id === undefined ? installedOn(name) : installed(id), self),
  };
}

async function signJwt(auth: AppAuth): Promise<Credential> {
  const { createAppAuth } = await import('@octokit/auth-app');
  try {
    const { token } = await createAppAuth({ appId: auth.appId, privateKey: auth.privateKey })({ type: 'app' });
    return { kind: 'app', token };
  } catch {
    // The library's own message may quote the key.
    const fix = "Set APP_ID, and PRIVATE_KEY or PRIVATE_KEY_PATH to the whole .pem file from the app's settings.";
    throw failure('unauthorized', `The GitHub App's id or private key cannot be used. ${fix}`);
  }
}
