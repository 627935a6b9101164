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
import { connectLinear, LINEAR_CREDENTIALS, type LinearClient } from './client.ts';
import { checkLinear } from './doctor.ts';
import { LINEAR } from './failures.ts';
import { readLinearIssue, subIssueKeys } from './issues.ts';
import { LINEAR_WEBHOOK_SECRET, linearWebhook } from './webhook.ts';

const KEY = /^[A-Z][A-Z\d]{0,9}-[1-9]\d{0,8}$/i;
const ADDRESS = /^https?:\/\/linear\.app\/[^/]+\/issue\/([A-Z][A-Z\d]{0,9})-([1-9]\d{0,8})(?![\w-])/i;

function rulesOf({ settings: { linear }, readsAnyProject }: TrackerSetup): ProjectRules {
  const { teams: grants, quote_in_public: quoteInPublic, quote_restricted: quoteRestricted } = linear;
  return { ...LINEAR, noun: 'team', grants, quoteInPublic, quoteRestricted, readsAnyProject };
}

function open(setup: TrackerSetup): Tracker {
  const client = connectLinear(setup);
  const connected = client !== null;
  const rules = rulesOf(setup);
  const claims = (key: string): boolean => KEY.test(key) && hasProject(mappedProjects(rules.grants), projectOf(key));
  function clientFor(key: string): LinearClient {
    if (client) return client;
    throw new InputError(`No Linear is set up to read ${key} from. Set ${LINEAR_CREDENTIALS}.`);
  }
  return {
    name: LINEAR.source,
    connected,
    keyOf: (text) => (KEY.test(text) ? text.toUpperCase() : null),
    claims,
    linking: projectLinking(rules, { address: ADDRESS, connected }),
    async read(key, asker) {
      const ticket = await readLinearIssue(clientFor(key), key);
      requireMapped(rules, projectOf(ticket.key), asker);
      return { ticket, criteriaEdits: [] };
    },
    withheldBy: ({ key, restricted }, audience) =>
      settingToQuote(rules, { project: projectOf(key), restricted }, audience),
    children: (key) => subIssueKeys(clientFor(key), key),
    webhook: linearWebhook(claims),
  };
}

export const linear: TrackerKind = {
  variables: ['LINEAR_API_KEY', 'LINEAR_CLIENT_ID', 'LINEAR_CLIENT_SECRET', 'LINEAR_API_URL', LINEAR_WEBHOOK_SECRET],
  open,
  doctor: (setup, settingsAreValid) => checkLinear(setup, rulesOf(setup), settingsAreValid),
};
