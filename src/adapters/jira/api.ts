import { BaseClient } from 'jira.js/clients/baseClient';
import type { Client } from 'jira.js/clients/client';
import type { RequestConfig } from 'jira.js/requestConfig';
import { IssueComments as IssueComments2 } from 'jira.js/version2/issueComments';
import { IssueFields as IssueFields2 } from 'jira.js/version2/issueFields';
import { IssueSearch as IssueSearch2 } from 'jira.js/version2/issueSearch';
import { Issues as Issues2 } from 'jira.js/version2/issues';
import { Myself as Myself2 } from 'jira.js/version2/myself';
import { IssueComments } from 'jira.js/version3/issueComments';
import { IssueFields } from 'jira.js/version3/issueFields';
import { IssueSearch } from 'jira.js/version3/issueSearch';
import { Issues } from 'jira.js/version3/issues';
import { Myself } from 'jira.js/version3/myself';
import { adfComment, wikiComment } from '../../report/jira/comment.ts';
import { CHECKLIST_PROPERTY } from '../../tickets/jira-issue.ts';
import { at } from '../../tickets/json.ts';
import { type JiraReply, jiraFailure, jsonOf } from './failures.ts';
import type { JiraApi, JiraSettings } from './settings.ts';

const TIMEOUT_MS = 20_000;
const LARGEST_REPLY = 32 * 1024 * 1024;
const PAGE = 100;
const VERSION_2 = { Myself: Myself2, IssueFields: IssueFields2, Issues: Issues2, IssueComments: IssueComments2 };

/** jira.js's own errors drop `Retry-After` and carry the token, so every reply is judged here and none of them escapes. */
function connect({ serverUrl, apiUrl, email, token, timeoutMs = TIMEOUT_MS }: JiraSettings): (doing: string) => Client {
  const host = apiUrl ?? serverUrl;
  const config = {
    host,
    baseRequestConfig: {
      validateStatus: null,
      maxRedirects: 0,
      responseType: 'text',
      maxContentLength: LARGEST_REPLY,
      headers: { Accept: 'application/json' },
    },
  } as const;
  const base = new BaseClient(
    email
      ? { ...config, authentication: { basic: { email, apiToken: token } } }
      : { ...config, authentication: { oauth2: { accessToken: token } } },
  );

  async function send(request: RequestConfig, doing: string, again: boolean): Promise<JiraReply> {
    const signal = AbortSignal.timeout(timeoutMs);
    try {
      const { status, headers, data } = await base.sendRequestFullResponse<string>({ ...request, signal });
      const text = String(data ?? '');
      // An error's text goes into our message, and a proxy may have echoed the request in it.
      return { status, headers, text: status < 400 ? text : text.replaceAll(token, '[token]') };
    } catch (error) {
      const code = String(at(error, 'code') ?? 'no reply');
      // The server may have just closed a connection that we kept alive.
      if (again && code === 'ECONNRESET') return send(request, doing, false);
      if (/maxContentLength/.test(String(at(error, 'message'))))
        throw jiraFailure('bad-reply', `Could not ${doing}: Jira's reply is larger than 32 MB.`);
      const cause = signal.aborted ? `did not answer within ${timeoutMs / 1000} s` : `cannot be reached (${code})`;
      const fix = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)
        ? 'Name its certificate in NODE_EXTRA_CA_CERTS'
        : 'Check the address and the network';
      throw jiraFailure('unavailable', `Could not ${doing}: Jira at ${new URL(host).host} ${cause}. ${fix}.`);
    }
  }

  return (doing) =>
    ({
      sendRequestFullResponse: (request) => base.sendRequestFullResponse(request),
      async sendRequest<T>(request: RequestConfig): Promise<T> {
        return jsonOf(await send(request, doing, request.method === 'GET'), doing, Boolean(email)) as T;
      },
    }) as Client;
}

/** The few calls that we make, on version 3 of the API for Cloud and version 2 for Data Center. */
export function createJiraApi(settings: JiraSettings): JiraApi {
  const to = connect(settings);
  const cloud = Boolean(settings.email);
  // Both versions take the same parameters for these calls. Only their replies differ, and we check those ourselves.
  const same = (cloud ? { Myself, IssueFields, Issues, IssueComments } : VERSION_2) as typeof VERSION_2;
  const comments = (doing: string): IssueComments2 => new same.IssueComments(to(doing));
  return {
    myself: () => new same.Myself(to('sign in')).getCurrentUser(),
    fields: () => new same.IssueFields(to('list the fields')).getFields(),
    issue: (key) =>
      new same.Issues(to(`read ${key}`)).getIssue({
        issueIdOrKey: key,
        fields: ['*all', '-comment', '-worklog', '-attachment'],
        expand: 'names,changelog',
        properties: [CHECKLIST_PROPERTY],
      }),
    changelog: (key, startAt) =>
      new Issues(to(`read the history of ${key}`)).getChangeLogs({ issueIdOrKey: key, startAt, maxResults: PAGE }),
    search(jql, startAt, nextPageToken) {
      const client = to('search for tickets');
      const query = { jql, fields: ['key'], maxResults: PAGE };
      return cloud
        ? new IssueSearch(client).searchForIssuesUsingJqlEnhancedSearch({ ...query, nextPageToken })
        : new IssueSearch2(client).searchForIssuesUsingJql({ ...query, startAt });
    },
    comments: (key, startAt) =>
      comments(`list the comments on ${key}`).getComments({
        issueIdOrKey: key,
        startAt,
        maxResults: PAGE,
        orderBy: 'created',
        expand: 'properties',
      }),
    addComment(key, report, properties) {
      const client = to(`comment on ${key}`);
      const comment = { issueIdOrKey: key, properties };
      return cloud
        ? new IssueComments(client).addComment({ ...comment, comment: adfComment(report) })
        : new IssueComments2(client).addComment({ ...comment, comment: wikiComment(report) });
    },
    updateComment(key, id, report, properties) {
      const client = to(`edit the comment on ${key}`);
      const comment = { issueIdOrKey: key, id, properties };
      return cloud
        ? new IssueComments(client).updateComment({ ...comment, body: adfComment(report) })
        : new IssueComments2(client).updateComment({ ...comment, comment: wikiComment(report) });
    },
    deleteComment: (key, id) => comments(`delete the comment on ${key}`).deleteComment({ issueIdOrKey: key, id }),
  };
}
