import { check, type Diagnosis, failure, type Observation, ok, passed, warning } from '../../domain/diagnosis.ts';
import type { TrackerSetup } from '../../domain/tracker.ts';
import { mappedProjects, type ProjectRules } from '../../tickets/project-access.ts';

export interface TrackerExamination<Client> {
  rules: Pick<ProjectRules, 'source' | 'label' | 'noun' | 'grants'>;
  /** Null where no credentials are set. */
  connect(): Client | null;
  /** Completes "Set …". */
  credentials: string;
  signIn(client: Client): Promise<string>;
  /** The account can see this mapped project's tickets, or why not. */
  judgeProject(client: Client, project: string): Promise<Observation>;
  /** Further checks, by name. */
  others: Record<string, (client: Client) => Observation | Promise<Observation>>;
}

/** The checks of a tracker with mapped projects. One that is not in use says nothing. */
export async function diagnoseTracker<Client>(
  { rules, connect, credentials, signIn, judgeProject, others }: TrackerExamination<Client>,
  settingsAreValid: boolean,
): Promise<Diagnosis[]> {
  const { source, label, noun } = rules;
  const setting = `${source}.${noun}s`;
  const projects = mappedProjects(rules.grants);
  let connected = null as Client | null;
  const login = await check(`${source}.login`, async () => {
    connected = connect();
    if (connected) return ok(`Signed in as ${await signIn(connected)}.`);
    return projects.length ? failure(`${setting} is set, but no ${label} is. Set ${credentials}.`) : [];
  });
  const client = connected;
  if (!client || !settingsAreValid || !passed(login)) return login;
  const fix = `Map your repositories in config.yml, like ${source}: { ${noun}s: { "acme/*": [SHOP] } }.`;
  const rest = await Promise.all([
    check(setting, async () => {
      const found: Observation[] = [];
      for (const project of projects) found.push(await judgeProject(client, project));
      return found.length ? found : failure(`No repository may read any ${label} ${noun}. ${fix}`);
    }),
    ...Object.entries(others).map(([name, look]) => check(`${source}.${name}`, () => look(client))),
  ]);
  return [...login, ...rest.flat()];
}

/** `otherWay` completes the fix, where the tracker has another way to hear of edits. */
export function judgeWebhook({ variables }: TrackerSetup, label: string, secret: string, otherWay = ''): Observation {
  if (variables.text(secret)) return ok(`${secret} is set, so webhooks from ${label} are taken.`);
  const fix = `Set ${secret} and add a webhook in ${label}${otherWay}.`;
  return warning(`An edit to a ticket goes unnoticed until the next push. ${fix}`);
}
