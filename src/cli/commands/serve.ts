import { Probot } from 'probot';
import { createApp, SharedOctokit } from '../../app.ts';
import { InputError } from '../../domain/errors.ts';
import { githubRoute } from '../../handlers/http/github-route.ts';
import { trackerRoutes } from '../../handlers/http/tracker-route.ts';
import { appCredentialsOf } from '../config/credentials.ts';
import { listenAddressOf, variable } from '../config/environment.ts';
import { type Config, loadServiceConfig, serviceVariables } from '../config/load-config.ts';
import { runWorker, signalled } from '../wiring/worker.ts';

const APP_VARIABLES = ['APP_ID', 'PRIVATE_KEY', 'PRIVATE_KEY_PATH', 'WEBHOOK_SECRET'];

/** With no trace of an app in the environment, registers one first. Null if the operator stops that. */
async function withApp(config: Config): Promise<Config | null> {
  if (APP_VARIABLES.some((name) => variable(config.env, name))) return config;
  const { register } = await import('../setup/register.ts');
  const variables = await register(config.env, signalled());
  return variables && loadServiceConfig({ ...serviceVariables(), ...variables });
}

export async function serve(): Promise<void> {
  const config = await withApp(loadServiceConfig());
  if (!config) return;
  const { env } = config;
  const app = appCredentialsOf(env);
  if (!app)
    throw new InputError(
      "APP_ID is not set. Copy it from the app's settings page, or unset its key and WEBHOOK_SECRET to register a new app.",
    );
  const secret = variable(env, 'WEBHOOK_SECRET');
  if (!secret)
    throw new InputError("WEBHOOK_SECRET is not set. Set it to the webhook secret on the app's settings page.");
  await runWorker(config, {
    address: listenAddressOf(env),
    async routes({ enqueue, state, trackers }, log) {
      // Probot would log a failed event's whole payload. The route logs the failure itself.
      const probot = new Probot({
        ...app,
        secret,
        Octokit: SharedOctokit,
        log: log.child({}, { level: 'silent' }),
      });
      await probot.load(createApp(enqueue, state));
      return {
        'POST /api/github/webhooks': githubRoute(probot, log),
        ...trackerRoutes(trackers, (name) => variable(env, name), enqueue),
      };
    },
  });
}
