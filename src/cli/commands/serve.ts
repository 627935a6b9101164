import { Probot } from 'probot';
import { createApp } from '../../app.ts';
import { appCredentialsOf } from '../../config/credentials.ts';
import { listenAddressOf, variable } from '../../config/environment.ts';
import { loadServiceConfig } from '../../config/load-config.ts';
import { InputError } from '../../domain/errors.ts';
import { githubRoute } from '../../server/github-route.ts';
import { jiraRoute } from '../../server/jira-route.ts';
import { runWorker } from '../wiring/worker.ts';

export async function serve(): Promise<void> {
  const config = loadServiceConfig();
  const { env } = config;
  const app = appCredentialsOf(env);
  if (!app) throw new InputError('APP_ID is not set.');
  const secret = variable(env, 'WEBHOOK_SECRET');
  if (!secret)
    throw new InputError("WEBHOOK_SECRET is not set. Set it to the webhook secret on the app's settings page.");
  await runWorker(config, {
    address: listenAddressOf(env),
    async routes({ enqueue, state }, log) {
      // Probot would log a failed event's whole payload. The route logs the failure itself.
      const probot = new Probot({ ...app, secret, log: log.child({}, { level: 'silent' }) });
      await probot.load(createApp(enqueue, state));
      return {
        'POST /api/github/webhooks': githubRoute(probot, log),
        'POST /api/jira/webhooks': jiraRoute(variable(env, 'JIRA_WEBHOOK_SECRET'), enqueue),
      };
    },
  });
}
