import { failedWith, InputError } from '../../domain/errors.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { oneLine } from '../../tickets/formats/lines.ts';
import { statesCriteria, withParentCriteria } from '../../tickets/inherit.ts';
import { criteriaFieldsAmong, ticketFromJiraIssue } from '../../tickets/jira-issue.ts';
import { at, isRecord, textIn } from '../../tickets/json.ts';
import { requireTokenShape } from '../tracker-support/secrets.ts';
import { withWholeChangelog } from './changelog.ts';
import { unexpected } from './failures.ts';
import type { Jira } from './jira.ts';
import { isIssueId, isProjectKey, isTicketKey } from './keys.ts';
import type { JiraApi, JiraSettings } from './settings.ts';
import { threadOf, userId } from './thread.ts';

function siteOf(address: string, name: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new InputError(`${name} must be an address without a password, such as https://example.atlassian.net.`);
  // People paste the address of a ticket or of the API.
  return url.origin + url.pathname.replace(/\/(?:browse|rest\/api|secure)(?:\/.*)?$|\/$/, '');
}

async function searchKeys(api: JiraApi, jql: string): Promise<string[]> {
  const keys = new Set<string>();
  let token: string | undefined;
  for (let seen = 0; ; ) {
    const page = await api.search(jql, seen, token);
    const [issues, total, next] = [at(page, 'issues'), at(page, 'total'), textIn(at(page, 'nextPageToken'))];
    if (!Array.isArray(issues) || (next && next === token)) throw unexpected('search for tickets');
    for (const issue of issues) keys.add(textIn(at(issue, 'key')));
    if (keys.has('')) throw unexpected('search for tickets');
    seen += issues.length;
    token = next || undefined;
    if (!token && (typeof total !== 'number' || seen >= total || issues.length === 0)) return [...keys];
  }
}

export function createJira(given: JiraSettings): Jira {
  const settings = {
    ...given,
    serverUrl: siteOf(given.serverUrl, 'JIRA_SERVER_URL'),
    apiUrl: given.apiUrl ? siteOf(given.apiUrl, 'JIRA_API_URL') : undefined,
    token: given.token.trim(),
  };
  requireTokenShape(settings.token, 'JIRA_API_TOKEN');
  let api: Promise<JiraApi> | undefined;
  let me: unknown;
  // jira.js is slow to load, and most commands never call Jira.
  const connect = (): Promise<JiraApi> =>
    (api ??= import('./api.ts').then(({ createJiraApi }) => createJiraApi(settings)));

  async function signIn(): Promise<unknown> {
    const user = await (await connect()).myself();
    if (!userId(user)) throw unexpected('sign in');
    me = user;
    return user;
  }

  async function read(key: string): Promise<{ ticket: Ticket; subtask: boolean }> {
    const raw = await (await connect()).issue(key).catch(async (error: unknown) => {
      // A dead token looks like a missing ticket, until we ask who we are.
      if (failedWith(error, 'not-found'))
        await signIn().catch((reason: unknown) => {
          if (!failedWith(reason, 'forbidden', 'not-found')) throw reason;
        });
      throw error;
    });
    if (!isRecord(raw) || !isRecord(raw.fields) || !isTicketKey(textIn(at(raw, 'key'))))
      throw unexpected(`read ${key}`);
    const whole = settings.email ? await withWholeChangelog(await connect(), key, raw) : raw;
    return {
      ticket: ticketFromJiraIssue(whole, settings),
      subtask: at(raw, 'fields', 'issuetype', 'subtask') === true,
    };
  }

  return {
    async ticket(asked) {
      const key = asked.trim().toUpperCase();
      if (!isTicketKey(key) && !isIssueId(key))
        throw new InputError(`"${oneLine(asked).slice(0, 60)}" is not a Jira key. Write it like SHOP-142.`);
      const { ticket, subtask } = await read(key);
      if (isTicketKey(key) && key !== ticket.key && !ticket.formerKeys.includes(key)) ticket.formerKeys.push(key);
      const parent = ticket.related.find(({ relation }) => relation === 'parent')?.key;
      if (!subtask || !parent || !isTicketKey(parent) || statesCriteria(ticket)) return ticket;
      return withParentCriteria(ticket, (await read(parent)).ticket);
    },
    comments: (ticket) => threadOf(ticket, connect, async () => me ?? signIn()),
    async updatedKeys(projects, minutes) {
      const wrong = projects.find((project) => !isProjectKey(project));
      if (wrong !== undefined)
        throw new InputError(`"${oneLine(wrong)}" is not a Jira project key. Write it like SHOP.`);
      if (projects.length === 0) return [];
      // A relative time needs no time zone, and the order by key holds still while tickets change between pages.
      const among = projects.map((project) => `"${project}"`).join(', ');
      return searchKeys(
        await connect(),
        `project in (${among}) AND updated >= -${Math.max(1, Math.ceil(minutes))}m ORDER BY key`,
      );
    },
    async children(key) {
      if (!isTicketKey(key)) throw new InputError(`"${oneLine(key)}" is not a Jira key. Write it like SHOP-142.`);
      const search = async (condition: string): Promise<string[]> =>
        searchKeys(await connect(), `${condition} ORDER BY key`);
      const children = await search(`parent = "${key}"`);
      if (settings.email) return children;
      // Data Center keeps an epic's stories in a field that only Jira Software has, and refuses it for other tickets.
      const stories = await search(`"Epic Link" = "${key}"`).catch((error: unknown) => {
        if (!failedWith(error, 'bad-reply')) throw error;
        return [];
      });
      return [...stories, ...children];
    },
    async whoAmI() {
      const user = await signIn();
      return oneLine(textIn(at(user, 'displayName')) || String(userId(user)));
    },
    async criteriaFields() {
      const fields = await (await connect()).fields();
      if (!Array.isArray(fields)) throw unexpected('list the fields');
      const named = fields.map((field) => ({ id: textIn(at(field, 'id')), name: oneLine(textIn(at(field, 'name'))) }));
      return criteriaFieldsAmong(named, settings.criteriaFields);
    },
  };
}
