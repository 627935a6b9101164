import { type Diagnosis, failure, type Observation, ok, warning } from '../../domain/diagnosis.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import type { TrackerSetup } from '../../domain/tracker.ts';
import { criteriaFieldsAmong } from '../../tickets/jira-issue.ts';
import type { ProjectRules } from '../../tickets/project-access.ts';
import { diagnoseTracker, judgeWebhook } from '../tracker-support/diagnose.ts';
import { connectJira } from './connect.ts';
import type { Jira } from './jira.ts';
import { isSearchRefused } from './poll.ts';
import { jiraWebhook } from './webhook.ts';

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
    if (!isSearchRefused(error)) throw error;
    return failure(`Jira refuses to search ${project}. ${PROJECT_FIX}`);
  }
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

function judgeUpdates(setup: TrackerSetup): Observation {
  const seconds = setup.settings.jira.poll_interval;
  if (seconds > 0) return ok(`Jira is polled every ${seconds} s.`);
  return judgeWebhook(setup, 'Jira', jiraWebhook.secretVariable, ', or set jira.poll_interval');
}

export function checkJira(setup: TrackerSetup, rules: ProjectRules, settingsAreValid: boolean): Promise<Diagnosis[]> {
  return diagnoseTracker(
    {
      rules,
      connect: () => connectJira(setup),
      credentials: 'JIRA_SERVER_URL and JIRA_API_TOKEN, and JIRA_EMAIL on Cloud',
      signIn: (jira) => jira.whoAmI(),
      judgeProject,
      others: { fields: (jira) => judgeFields(jira, setup.settings.jira), updates: () => judgeUpdates(setup) },
    },
    settingsAreValid,
  );
}
