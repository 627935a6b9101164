import { createHmac, randomUUID } from 'node:crypto';

function payload(site, name, key, format) {
  const event = name.startsWith('issue_') ? `jira:${name}` : name;
  const stored = site.get(key);
  // Webhooks carry wiki markup on Cloud too.
  const issue = site.json(stored, false);
  if (format === 'automation') return { ...issue, id: Number(issue.id) };
  const base = { timestamp: Date.now(), webhookEvent: event };
  if (event.startsWith('issuelink_')) {
    const { from, to } = site.links.findLast((link) => link.from === stored || link.to === stored);
    return { ...base, issueLink: { sourceIssueId: Number(from.id), destinationIssueId: Number(to.id) } };
  }
  if (event.startsWith('comment_')) {
    const id = stored.comments.at(-1)?.id ?? '1';
    const { summary, status, project } = issue.fields;
    return {
      ...base,
      comment: { id, self: `${issue.self}/comment/${id}` },
      issue: { ...issue, fields: { summary, status, project } },
    };
  }
  return {
    ...base,
    issue,
    ...(event === 'jira:issue_updated' && { changelog: stored.histories.at(-1) ?? { items: [] } }),
  };
}

/** `event` is Jira's name for it, such as `jira:issue_updated` or `comment_deleted`. */
export async function send(site, to, event, key, { secret, auth = 'hmac', format }) {
  const body = JSON.stringify(payload(site, event, key, format));
  const url = new URL(to);
  const headers = {
    'content-type': 'application/json',
    ...(site.cloud && { 'x-atlassian-webhook-identifier': randomUUID() }),
  };
  if (auth === 'hmac') headers['x-hub-signature'] = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  else if (auth === 'header') headers['x-pr-agent-secret'] = secret;
  else if (auth === 'token') url.searchParams.set('token', secret);
  else if (auth !== 'none') throw new Error(`Unknown webhook auth: ${auth}`);
  const response = await fetch(url, { method: 'POST', headers, body });
  return { status: response.status, text: await response.text() };
}
