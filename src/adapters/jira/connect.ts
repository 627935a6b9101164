import { InputError } from '../../domain/errors.ts';
import type { TrackerSetup } from '../../domain/tracker.ts';
import { createJira } from './client.ts';
import type { Jira } from './jira.ts';

/** The Jira that the variables name, or null if they name none. */
export function connectJira({ variables, settings }: TrackerSetup): Jira | null {
  const serverUrl = variables.address('JIRA_SERVER_URL', 'https://example.atlassian.net');
  const token = variables.text('JIRA_API_TOKEN');
  if (!serverUrl && !token) return null;
  if (!serverUrl)
    throw new InputError("JIRA_API_TOKEN is set without JIRA_SERVER_URL. Set that to your Jira's address.");
  if (!token)
    throw new InputError('JIRA_SERVER_URL is set without JIRA_API_TOKEN. Set that too, and JIRA_EMAIL on Cloud.');
  const { criteria_fields: fields } = settings.jira;
  return createJira({
    serverUrl,
    apiUrl: variables.address('JIRA_API_URL', 'https://api.atlassian.com/ex/jira/CLOUD-ID'),
    email: variables.text('JIRA_EMAIL'),
    token,
    criteriaFields: fields.length ? fields : undefined,
  });
}
