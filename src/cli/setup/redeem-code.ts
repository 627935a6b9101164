import * as z from 'zod';
import { CHECK_HOST, failure } from '../../adapters/github/failures.ts';
import { createTransport } from '../../adapters/github/transport.ts';
import { failedWith } from '../../domain/errors.ts';

const TIMEOUT_SECONDS = 30;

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
  // The code is as good as the key, so messages name the request without it.
  const attempt = { label: "the request for the app's key", credential: { kind: 'anonymous', token: null } } as const;
  const path = `/app-manifests/${encodeURIComponent(code)}/conversions`;
  const reply = await createTransport(apiUrl, TIMEOUT_SECONDS)({ method: 'POST', path }, attempt).catch((error) => {
    if (!failedWith(error, 'not-found')) throw error;
    throw failure('not-found', 'GitHub no longer knows this code. Start again at the address in the terminal.');
  });
  const app = created.safeParse(reply.data).data;
  if (!app) throw failure('bad-reply', `GitHub's reply holds no app. ${CHECK_HOST}`);
  return {
    installUrl: `${app.html_url}/installations/new`,
    // In base64 the key is one line without quotes, which every reader of such files takes alike.
    variables: { APP_ID: String(app.id), PRIVATE_KEY: btoa(app.pem), WEBHOOK_SECRET: app.webhook_secret },
  };
}
