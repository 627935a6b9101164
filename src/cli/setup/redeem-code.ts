import * as z from 'zod';
import { signInAt } from '../../adapters/github/client.ts';
import { Connection } from '../../adapters/github/connection.ts';
import { githubError } from '../../adapters/github/failures.ts';
import { failedWith } from '../../domain/errors.ts';

const created = z.object({
  id: z.int().positive(),
  html_url: z.url({ protocol: /^https?$/ }),
  pem: z.string().min(1),
  webhook_secret: z.string().regex(/^[\w+/=-]+$/),
});

export interface NewApp {
  installUrl: string;
  variables: { APP_ID: string; PRIVATE_KEY: string; WEBHOOK_SECRET: string };
}

/** Trades the code that GitHub's redirect carries for the app's credentials. It works once, within an hour. */
export async function redeemCode(apiUrl: string, code: string): Promise<NewApp> {
  const api = new Connection(() => signInAt({ apiUrl, writeIntervalSeconds: 0 })({ kind: 'anonymous', auth: {} }));
  const path = `/app-manifests/${encodeURIComponent(code)}/conversions`;
  // The code is as good as the key, so messages name the request without it.
  const app = await api.write('POST', path, created, undefined, "the request for the app's key").catch((error) => {
    if (!failedWith(error, 'not-found')) throw error;
    throw githubError('not-found', 'GitHub no longer knows this code. Start again at the address in the terminal.');
  });
  return {
    installUrl: `${app.html_url}/installations/new`,
    // In base64 the key is one line without quotes, which every reader of such files takes alike.
    variables: { APP_ID: String(app.id), PRIVATE_KEY: btoa(app.pem), WEBHOOK_SECRET: app.webhook_secret },
  };
}
