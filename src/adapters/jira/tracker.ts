import { InputError } from '../../domain/errors.ts';
import { projectOf } from '../../domain/reference.ts';
import type { Tracker, TrackerKind, TrackerSetup } from '../../domain/tracker.ts';
import { projectLinking } from '../../tickets/linking/project-linking.ts';
import {
  hasProject,
  mappedProjects,
  type ProjectRules,
  requireMapped,
  settingToQuote,
} from '../../tickets/project-access.ts';
import { connectJira } from './connect.ts';
import { checkJira } from './doctor.ts';
import { BY_ID, isIssueId, isTicketKey } from './keys.ts';
import { pollProjects } from './poll.ts';
import { jiraWebhook } from './webhook.ts';

const ADDRESS =
  /(?:\/browse\/|\/issues\/|\/queues\/[\w/]{0,40}\/|\/portal\/\d+\/|[?&](?:selectedIssue|issueKey)=)([A-Za-z]\w{1,20})-([1-9]\d{0,8})(?![\w-])/;

function keyOf(text: string): string | null {
  if (text.startsWith(BY_ID)) return isIssueId(text.slice(BY_ID.length)) ? text : null;
  return isTicketKey(text) ? text.toUpperCase() : null;
}

function rulesOf({ settings: { jira }, readsAnyProject }: TrackerSetup): ProjectRules {
  const { projects: grants, quote_in_public: quoteInPublic, quote_restricted: quoteRestricted } = jira;
  return { source: 'jira', label: 'Jira', noun: 'project', grants, quoteInPublic, quoteRestricted, readsAnyProject };
}

function open(setup: TrackerSetup): Tracker {
  const settings = setup.settings.jira;
  const site = connectJira(setup);
  const connected = site !== null;
  const rules = rulesOf(setup);
  const projects = mappedProjects(settings.projects);
  return {
    name: 'jira',
    connected,
    keyOf,
    claims: (key) => hasProject(projects, projectOf(key)),
    linking: projectLinking(rules, { address: ADDRESS, connected }),
    async read(key, asker) {
      if (!site) throw new InputError(`No Jira is set up to read ${key} from. Set JIRA_SERVER_URL and JIRA_API_TOKEN.`);
      const ticket = await site.ticket(key.replace(BY_ID, ''));
      requireMapped(rules, projectOf(ticket.key), asker);
      return { ticket, criteriaEdits: [] };
    },
    withheldBy: ({ key, restricted }, audience) =>
      settingToQuote(rules, { project: projectOf(key), restricted }, audience),
    webhook: jiraWebhook,
    ...(site && {
      children: site.children,
      polling: {
        intervalSeconds: settings.poll_interval,
        updatedKeys: (minutes, log) => pollProjects(site, projects, minutes, log),
      },
      comments: { automatic: settings.comments, askForCriteria: settings.ask_for_criteria, threadOf: site.comments },
    }),
  };
}

export const jira: TrackerKind = {
  variables: ['JIRA_SERVER_URL', 'JIRA_EMAIL', 'JIRA_API_TOKEN', 'JIRA_API_URL', jiraWebhook.secretVariable],
  open,
  doctor: (setup, settingsAreValid) => checkJira(setup, rulesOf(setup), settingsAreValid),
};
