import * as z from 'zod';
import { type Diagnosis, failure, type Observation, ok } from '../../domain/diagnosis.ts';
import { failedWith } from '../../domain/errors.ts';
import type { TrackerSetup } from '../../domain/tracker.ts';
import type { ProjectRules } from '../../tickets/project-access.ts';
import { diagnoseTracker, judgeWebhook } from '../tracker-support/diagnose.ts';
import { AZURE_CREDENTIALS, type AzureClient, connectAzureBoards } from './client.ts';
import { azureWebhook } from './webhook.ts';

const connection = z.object({ authenticatedUser: z.object({ providerDisplayName: z.string() }) });
const fieldList = z.object({ value: z.array(z.object({ referenceName: z.string() })) });

async function judgeProject(client: AzureClient, project: string): Promise<Observation> {
  try {
    await client.get(`find the project ${project}`, `${encodeURIComponent(project)}/_apis/wit/fields`, fieldList);
    return ok(`${project} is mapped, and the account sees it.`);
  } catch (error) {
    if (!failedWith(error, 'not-found', 'forbidden')) throw error;
    return failure(
      `Azure Boards shows no project ${project}. Check its name in azure.projects, and the account's access.`,
    );
  }
}

async function judgeFields(client: AzureClient, chosen: readonly string[]): Promise<Observation> {
  const { value } = await client.get('list the fields', '_apis/wit/fields', fieldList);
  const unknown = chosen.filter((name) => !value.some(({ referenceName }) => referenceName === name));
  if (unknown.length === 0) return ok(`Criteria are read from ${['the description', ...chosen].join(' and ')}.`);
  const fix = 'In azure.criteria_fields, give reference names such as Custom.Criteria.';
  return failure(`Azure Boards shows no field "${unknown.join('", "')}". ${fix}`);
}

export function checkAzure(setup: TrackerSetup, rules: ProjectRules, settingsAreValid: boolean): Promise<Diagnosis[]> {
  const { criteria_fields, api_version } = setup.settings.azure;
  // This call has never left preview.
  const preview = { 'api-version': `${api_version}-preview` };
  return diagnoseTracker(
    {
      rules,
      connect: () => connectAzureBoards(setup),
      credentials: AZURE_CREDENTIALS,
      signIn: async (client) =>
        (await client.get('sign in', '_apis/connectionData', connection, preview)).authenticatedUser
          .providerDisplayName,
      judgeProject,
      others: {
        fields: (client) => judgeFields(client, criteria_fields),
        updates: () => judgeWebhook(setup, rules.label, azureWebhook.secretVariable),
      },
    },
    settingsAreValid,
  );
}
