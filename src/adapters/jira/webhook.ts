import type { TrackerWebhook, WebhookDelivery } from '../../domain/tracker.ts';
import { at, isRecord, listIn, textIn } from '../../tickets/json.ts';
import { hmacOf, isSameSecret } from '../tracker-support/secrets.ts';
import { BY_ID, isIssueId, isTicketKey } from './keys.ts';

export interface JiraEvent {
  /** A numeric id where the event holds no key. `Jira.ticket` takes both. */
  key: string;
  kind: 'changed' | 'deleted' | 'comment-deleted';
  /** The other end of an issue link. */
  otherKey?: string;
}

/** Signed with the secret, or carrying it where the sender cannot sign. With no secret, nothing is authentic. */
export function isAuthentic({ headers, url = '', body }: WebhookDelivery, secret: string | null | undefined): boolean {
  if (!secret) return false;
  const signature = `sha256=${hmacOf(body, secret)}`;
  // A "+" in a pasted secret is not a space.
  const query = url.includes('?') ? url.slice(url.indexOf('?') + 1) : '';
  const tokens = [query, query.replaceAll('+', '%2B')].map((text) => new URLSearchParams(text).get('token'));
  return (
    isSameSecret(headers['x-hub-signature'], signature) ||
    [headers['x-pr-agent-secret'], ...tokens].some((given) => isSameSecret(given, secret))
  );
}

function nameOf(key: unknown, id: unknown): string | undefined {
  if (typeof key === 'string') return isTicketKey(key) ? key.toUpperCase() : undefined;
  return (typeof id === 'string' || typeof id === 'number') && isIssueId(String(id)) ? String(id) : undefined;
}

function kindOf(json: Record<string, unknown>): JiraEvent['kind'] | undefined {
  const event = json.webhookEvent;
  // Automation names no event: its rule has already chosen.
  if (event === undefined || event === null || event === 'jira:issue_created') return 'changed';
  if (event === 'jira:issue_deleted') return 'deleted';
  if (event === 'comment_deleted') return 'comment-deleted';
  if (event !== 'jira:issue_updated') return undefined;
  // Data Center reports comments as updates too.
  const detail = textIn(json.issue_event_type_name);
  if (detail === 'issue_comment_deleted') return 'comment-deleted';
  const onlyComment =
    (isRecord(json.comment) || detail.startsWith('issue_comment')) &&
    listIn(at(json, 'changelog', 'items')).length === 0;
  return onlyComment ? undefined : 'changed';
}

/** Which ticket to look at again. New and edited comments are ignored, so our own writes cause no loop. */
export function readEvent(json: unknown): JiraEvent | 'ignore' | 'malformed' {
  if (!isRecord(json) || (json.webhookEvent != null && typeof json.webhookEvent !== 'string')) return 'malformed';
  if (json.webhookEvent === 'issuelink_created' || json.webhookEvent === 'issuelink_deleted') {
    const [key, otherKey] = ['sourceIssueId', 'destinationIssueId'].map((end) =>
      nameOf(undefined, at(json, 'issueLink', end)),
    );
    return key && otherKey ? { key, kind: 'changed', otherKey } : 'malformed';
  }
  const kind = kindOf(json);
  if (!kind) return 'ignore';
  const issue = isRecord(json.issue) ? json.issue : json;
  const inComment = /\/issue\/(\d{1,18})\/comment\//.exec(textIn(at(json, 'comment', 'self')))?.[1];
  const key = nameOf(issue.key ?? json.issueKey, isRecord(issue.fields) || issue !== json ? issue.id : inComment);
  return key ? { key, kind } : 'malformed';
}

export const jiraWebhook: TrackerWebhook = {
  secretVariable: 'JIRA_WEBHOOK_SECRET',
  deliveryHeader: 'x-atlassian-webhook-identifier',
  isAuthentic,
  keysIn(body) {
    const event = readEvent(body);
    if (event === 'malformed') return null;
    const names = event === 'ignore' ? [] : [event.key, ...(event.otherKey ? [event.otherKey] : [])];
    return names.map((name) => (isIssueId(name) ? BY_ID + name : name));
  },
};
