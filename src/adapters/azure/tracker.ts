import { InputError } from '../../domain/errors.ts';
import { grantedTo } from '../../domain/settings/by-repository.ts';
import type { Linking, PullToLink, TicketSyntax, Tracker, TrackerKind, TrackerSetup } from '../../domain/tracker.ts';
import { findLinks } from '../../tickets/links.ts';
import { howToMap, type ProjectRules, requireMapped, settingToQuote } from '../../tickets/project-access.ts';
import { AZURE, AZURE_CREDENTIALS, type AzureClient, connectAzureBoards } from './client.ts';
import { checkAzure } from './doctor.ts';
import { workItemIdOf, workItemKey, workItemSyntax } from './syntax.ts';
import { azureWebhook } from './webhook.ts';
import { getWorkItem, linkedIds, projectOfItem, ticketOfItem } from './work-items.ts';

const LINKS_NOTHING: TicketSyntax = {
  source: AZURE.source,
  inLine: () => [],
  inUrl: () => undefined,
  inBranch: () => [],
};

// The API does not say whether an item's area is closed to some readers, so none counts as restricted.
function rulesOf({ settings: { azure }, readsAnyProject }: TrackerSetup): ProjectRules {
  const { projects: grants, quote_in_public: quoteInPublic } = azure;
  return { ...AZURE, noun: 'project', grants, quoteInPublic, quoteRestricted: [], readsAnyProject };
}

/** A key does not name its project, so the mapping is checked once the item is read. With none, nothing is read. */
function linking(
  rules: ProjectRules,
  client: AzureClient | null,
  pull: PullToLink,
  phrases: readonly string[],
): Linking {
  const syntax = workItemSyntax(client?.url);
  if (client && (rules.readsAnyProject || grantedTo(pull.repository, rules.grants).length > 0))
    return { syntax, howToLink: 'write `AB#123` in the description' };
  const noProject = `This repository may read no Azure Boards project. ${howToMap(rules, pull.repository, 'PROJECT')}`;
  return {
    syntax: LINKS_NOTHING,
    unmapped: findLinks({ ...pull, branch: '' }, { syntaxes: [syntax], phrases }).map(({ key }) => key),
    obstacle: (key) =>
      client ? noProject : key && `\`${key}\` is a work item, but no Azure Boards is set up for this app.`,
  };
}

function open(setup: TrackerSetup): Tracker {
  const client = connectAzureBoards(setup);
  const rules = rulesOf(setup);
  function clientFor(key: string): AzureClient {
    if (client) return client;
    throw new InputError(`No Azure Boards is set up to read ${key} from. Set ${AZURE_CREDENTIALS}.`);
  }
  const itemOf = (key: string) => getWorkItem(clientFor(key), workItemIdOf(key) ?? '');
  return {
    name: AZURE.source,
    connected: client !== null,
    keyOf: (text) => (workItemIdOf(text) ? text.toUpperCase() : null),
    linking: (pull, phrases) => linking(rules, client, pull, phrases),
    async read(key, asker) {
      const item = await itemOf(key);
      requireMapped(rules, projectOfItem(item), asker);
      return {
        ticket: await ticketOfItem(clientFor(key), item, setup.settings.azure.criteria_fields),
        criteriaEdits: [],
      };
    },
    withheldBy: ({ project = '', restricted }, audience) => settingToQuote(rules, { project, restricted }, audience),
    children: async (key) => linkedIds(await itemOf(key), 'sub-task').map(workItemKey),
    webhook: azureWebhook,
  };
}

export const azure: TrackerKind = {
  variables: ['AZURE_DEVOPS_URL', 'AZURE_DEVOPS_TOKEN', azureWebhook.secretVariable],
  open,
  doctor: (setup, settingsAreValid) => checkAzure(setup, rulesOf(setup), settingsAreValid),
};
