import { check, type Diagnosis, failure, type Observation, ok, passed, warning } from '../../domain/diagnosis.ts';
import type { AppApi, Forge, Installation } from '../../domain/forge.ts';
import { HOUR_SECONDS } from '../../domain/time.ts';
import { plural } from '../../report/text.ts';
import { type Variables, variable } from '../config/environment.ts';
import { readManifest } from '../setup/manifest.ts';

type Grants = Pick<Installation, 'permissions' | 'events'>;

const rank = (level = ''): number => ['read', 'write', 'admin'].indexOf(level);

/** What `wanted` has and `held` lacks, in words. */
function lacking(held: Grants, wanted: Grants): string[] {
  return [
    ...Object.entries(wanted.permissions)
      .filter(([name, level]) => rank(held.permissions[name]) < rank(level))
      .map(([name, level]) => `the permission "${name}: ${level}"`),
    ...wanted.events.filter((event) => !held.events.includes(event)).map((event) => `the event "${event}"`),
  ];
}

/** The app works without reading workflow runs, and apps that were registered earlier lack that. */
function reportGaps(gaps: string[], message: string): Observation {
  const isOptional = (gap: string) => /"(?:actions:|workflow_run)/.test(gap);
  const until = gaps.some(isOptional) ? ' Until then, test reports are not picked up from workflows.' : '';
  return (gaps.every(isOptional) ? warning : failure)(message + until);
}

/** What the app itself lacks is reported once, and not again for each installation. */
function judgeInstallations(installations: Installation[], needed: Grants, appLacks: string[]): Observation[] {
  if (installations.length === 0)
    return [failure('The app is installed nowhere. Choose "Install App" on its settings page.')];
  const faults = installations.flatMap((installation): Observation[] => {
    const { account } = installation;
    if (installation.suspended)
      return [warning(`The installation on ${account} is suspended. Its owner can lift that under "GitHub Apps".`)];
    const gaps = lacking(installation, needed).filter((gap) => !appLacks.includes(gap));
    const fix = `An owner of ${account} must accept the app's request, in its settings under "GitHub Apps".`;
    return gaps.length ? [reportGaps(gaps, `The installation on ${account} lacks ${gaps.join(', ')}. ${fix}`)] : [];
  });
  return faults.length ? faults : [ok(`${plural(installations.length, 'installation')}, with all that the app has.`)];
}

async function judgeWebhooks(app: AppApi, env: Variables): Promise<Observation> {
  if (!variable(env, 'WEBHOOK_SECRET'))
    return failure("WEBHOOK_SECRET is not set. Set it to the webhook secret on the app's settings page.");
  const failed = await app.failedDeliveries(new Date(Date.now() - HOUR_SECONDS * 1000).toISOString());
  if (failed.length === 0) return ok('WEBHOOK_SECRET is set, and no event of the last hour went unanswered.');
  const fix = "Start the server, and check the webhook URL and secret on the app's settings page.";
  return warning(`${plural(failed.length, 'event')} of the last hour did not reach the server. ${fix}`);
}

function withoutApp(env: Variables): Observation {
  const fix = 'Run `pr-agent serve` to register one, or set APP_ID, PRIVATE_KEY and WEBHOOK_SECRET.';
  return variable(env, 'GITHUB_TOKEN')
    ? warning(`GITHUB_TOKEN is enough for commands, but the server needs an app. ${fix}`)
    : failure(`No GitHub App is set up. ${fix}`);
}

export async function checkGitHub(env: Variables, open: () => Forge): Promise<Diagnosis[]> {
  const { default_permissions: permissions, default_events: events } = readManifest();
  const needed = { permissions, events };
  let app = null as AppApi | null;
  const login = await check('github.app', async () => {
    app = open().app;
    return app ? ok(`Signed in as ${(await app.identity()).slug}.`) : withoutApp(env);
  });
  const api = app;
  if (!api || !passed(login)) return login;
  const gaps = lacking(await api.identity(), needed);
  const rest = await Promise.all([
    check('github.permissions', () =>
      gaps.length
        ? reportGaps(
            gaps,
            `The app lacks ${gaps.join(', ')}. Add that on its settings page, under "Permissions & events".`,
          )
        : ok('The app has every permission and event that it needs.'),
    ),
    check('github.installations', async () => judgeInstallations(await api.installations(), needed, gaps)),
    check('github.webhooks', () => judgeWebhooks(api, env)),
  ]);
  return [...login, ...rest.flat()];
}
