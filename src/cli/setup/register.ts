import { randomBytes } from 'node:crypto';
import { InputError } from '../../domain/errors.ts';
import { noMeter } from '../../domain/meter.ts';
import { listen, type Routes } from '../../handlers/http/listen.ts';
import { githubAddressOf, listenAddressOf, type Variables } from '../config/environment.ts';
import { createCommandLog } from '../logs/command-log.ts';
import { canSave, saveVariables } from './env-file.ts';
import type { NewApp } from './redeem-code.ts';
import { registrationRoutes } from './registration-routes.ts';

const ENV_FILE = '.env';
const BY_HAND = 'set APP_ID, PRIVATE_KEY and WEBHOOK_SECRET';

const unready = async () => ({ status: 503, body: 'No GitHub App is set up yet. The terminal says how to do that.' });

const WAITING: Routes = {
  'GET /healthz': async () => ({ status: 200, body: 'ok' }),
  'GET /': unready,
  'GET /readyz': unready,
  'POST /api/github/webhooks': unready,
};

const say = (...lines: string[]): void => void process.stderr.write(`${lines.join('\n')}\n`);

/** Leads the operator through registering an app, and gives its variables once saved. Null if stopped first. */
export async function register(env: Variables, stopped: Promise<unknown>): Promise<Variables | null> {
  const { host, apiUrl } = githubAddressOf(env);
  if (!canSave(ENV_FILE))
    throw new InputError(
      `No GitHub App is set up, and this folder cannot keep a new one's credentials. Start in a writable one, or ${BY_HAND}.`,
    );
  const log = createCommandLog(env);
  const waiting = await listen(WAITING, listenAddressOf(env), log, noMeter);
  const tunnel = `cloudflared tunnel --url ${waiting.url}`;
  const state = randomBytes(16).toString('hex');
  let finish: (app: NewApp) => void;
  const registered = new Promise<NewApp>((resolve) => {
    finish = resolve;
  });
  const routes = registrationRoutes({
    apiUrl,
    githubUrl: `${new URL(apiUrl).protocol}//${host}`,
    state,
    tunnel,
    save(app) {
      saveVariables(ENV_FILE, app.variables);
      finish(app);
    },
  });
  // On a port of their own, since a tunnel to the server's port would make everyone look local.
  const pages = await listen(routes, { host: '127.0.0.1', port: 0 }, log, noMeter);
  say(
    'No GitHub App is set up yet. To register one:',
    '',
    '  1. Give this server a public address for webhooks. For a trial, run in another terminal',
    `       ${tunnel}`,
    `     or: ngrok http ${waiting.url}`,
    `  2. Open ${pages.url}/?state=${state}`,
    '',
    `If you have an app already, ${BY_HAND} in ${ENV_FILE}, and start again.`,
    `Listening on ${waiting.url}`,
  );
  const app = await Promise.race([registered, stopped.then(() => null)]);
  // A browser may hold its connection open, and serving need not wait for that.
  void pages.close();
  await waiting.close();
  if (app) say(`Saved the app's credentials in ${ENV_FILE}. Install it on your repositories: ${app.installUrl}`);
  return app?.variables ?? null;
}
