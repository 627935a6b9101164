import { check, type Diagnosis, failure, type Observation, ok, passed, warning } from '../../domain/diagnosis.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import type { TrackerSetup } from '../../domain/tracker.ts';
import { criteriaFieldsAmong } from '../../tickets/jira-issue.ts';
import { mappedProjects } from '../../tickets/project-access.ts';
import { connectJira } from './connect.ts';
import type { Jira } from './jira.ts';
import { isRefusal } from './poll.ts';

type JiraSettings = Settings['jira'];

const RECENT_DAYS = 7;
const PROJECT_FIX = 'Check its key in jira.projects, and that the account may browse it.';

/** Jira may answer a search of an unknown project with an empty list, so only a ticket proves access. */
async function judgeProject(jira: Jira, project: string): Promise<Observation> {
  try {
    const [key] = await jira.updatedKeys([project], RECENT_DAYS * 24 * 60);
    if (key) return ok(`${project} is mapped, and the account sees its tickets.`);
    return warning(`${project} shows no ticket changed in the last ${RECENT_DAYS} days. ${PROJECT_FIX}`);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return failure(`Jira refuses to search ${project}. ${PROJECT_FIX}`);
  }
}

async function judgeProjects(jira: Jira, settings: JiraSettings): Promise<Observation[]> {
  const results: Observation[] = [];
  for (const project of mappedProjects(settings.projects)) results.push(await judgeProject(jira, project));
  const fix = 'Map your repositories in config.yml, like jira: { projects: { "acme/*": [SHOP] } }.';
  return results.length ? results : [failure(`No repository may read any Jira project. ${fix}`)];
}

async function judgeFields(jira: Jira, { criteria_fields: chosen }: JiraSettings): Promise<Observation> {
  const fields = await jira.criteriaFields();
  const unknown = chosen.filter((wanted) => criteriaFieldsAmong(fields, [wanted]).length === 0);
  if (unknown.length)
    return failure(
      `Jira shows no field "${unknown.join('", "')}". Correct jira.criteria_fields, or let the account see the field.`,
    );
  if (fields.length === 0)
    return ok('Criteria are read from the description. If a field holds them, name it in jira.criteria_fields.');
  return ok(
    `Criteria are read from the description and ${fields.map(({ id, name }) => `${name} (${id})`).join(', ')}.`,
  );
}

function judgeUpdates({ variables }: TrackerSetup, { poll_interval: seconds }: JiraSettings): Observation {
  if (variables.text('JIRA_WEBHOOK_SECRET')) return ok("JIRA_WEBHOOK_SECRET is set, so Jira's webhooks are taken.");
  if (seconds > 0) return ok(`Jira is polled every ${seconds} s.`);
  const fix = 'Set JIRA_WEBHOOK_SECRET and add a webhook in Jira, or set jira.poll_interval.';
  return warning(`An edit to a ticket goes unnoticed until the next push. ${fix}`);
}

function withoutJira(settings: JiraSettings): Observation {
  return mappedProjects(settings.projects).length
    ? failure('jira.projects is set, but no Jira is. Set JIRA_SERVER_URL and JIRA_API_TOKEN, and JIRA_EMAIL on Cloud.')
    : ok('No Jira is set up.');
}

export async function checkJira(setup: TrackerSetup, settingsAreValid: boolean): Promise<Diagnosis[]> {
  const settings = setup.settings.jira;
  let opened = null as Jira | null;
  const login = await check('jira.login', async () => {
    opened = connectJira(setup);
    return opened ? ok(`Signed in as ${await opened.whoAmI()}.`) : withoutJira(settings);
  });
  const jira = opened;
  if (!jira || !settingsAreValid || !passed(login)) return login;
  const rest = await Promise.all([
    check('jira.projects', () => judgeProjects(jira, settings)),
    check('jira.fields', () => judgeFields(jira, settings)),
    check('jira.updates', () => judgeUpdates(setup, settings)),
  ]);
  return [...login, ...rest.flat()];
}
