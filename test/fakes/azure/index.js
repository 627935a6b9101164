/**
 * An Azure DevOps organisation on loopback.
 *
 * Settings   env, organisation (its address)
 * Items      addItem(spec) → its key, editItem(key, spec). A spec has any of: title, project, type, description,
 *            criteria, steps (HTML, or Markdown with `markdown: true`), closed, parent (a key), hidden, fields.
 * Faults     fail(match, reply)
 * Webhooks   deliver(url, key, { event, secret, auth: 'basic' | 'header' }) → the status
 */
import { startLoopback } from '../loopback.js';

const TOKEN = 'fakeazuretoken0123456789';
const SECRET = 'fake-azure-hook-secret';
const CRITERIA = 'Microsoft.VSTS.Common.AcceptanceCriteria';
const CLOSED_DATE = 'Microsoft.VSTS.Common.ClosedDate';
const LONG_FIELDS = { description: 'System.Description', criteria: CRITERIA, steps: 'Microsoft.VSTS.TCM.ReproSteps' };

const ok = (body) => ({ status: 200, body });
const listOf = (value) => ok({ count: value.length, value });
const idOf = (key) => Number(key.slice('AB#'.length));

export async function startFakeAzure() {
  const items = new Map();

  function json({ id, spec, updates }, { $expand }) {
    const long = Object.entries(LONG_FIELDS).filter(([name]) => spec[name]);
    const link = (direction, other) => ({
      rel: `System.LinkTypes.Hierarchy-${direction}`,
      url: `${organisation}/_apis/wit/workItems/${other}`,
    });
    const children = [...items.values()].filter((one) => one.spec.parent === `AB#${id}`);
    const relations = [
      ...(spec.parent ? [link('Reverse', idOf(spec.parent))] : []),
      ...children.map((child) => link('Forward', child.id)),
    ];
    const fields = {
      'System.TeamProject': spec.project,
      'System.WorkItemType': spec.type,
      'System.Title': spec.title,
      'System.State': spec.closed ? 'Closed' : 'Active',
      'System.CreatedDate': '2026-01-05T09:00:00.12Z',
      ...(spec.closed && { [CLOSED_DATE]: '2026-01-06T09:00:00Z' }),
      ...Object.fromEntries(long.map(([name, field]) => [field, spec[name]])),
      ...spec.fields,
    };
    return {
      id,
      rev: updates.length,
      fields,
      ...(spec.markdown && { multilineFieldsFormat: Object.fromEntries(long.map(([, field]) => [field, 'Markdown'])) }),
      ...($expand === 'relations' && relations.length > 0 && { relations }),
    };
  }

  function route(path, query) {
    if (path === '_apis/connectionData' && query['api-version'].endsWith('-preview'))
      return ok({ authenticatedUser: { providerDisplayName: 'PR Agent' } });
    const [listsFields, project] = /^(?:([^/]+)\/)?_apis\/wit\/fields$/.exec(path) ?? [];
    if (project && ![...items.values()].some(({ spec }) => spec.project === project))
      return { status: 404, body: { message: `TF200016: The following project does not exist: ${project}.` } };
    if (listsFields) return listOf(Object.values(LONG_FIELDS).map((referenceName) => ({ referenceName })));
    const [, id, updates] = /^_apis\/wit\/workitems\/(\d+)(\/updates)?$/.exec(path) ?? [];
    if (!id || query['api-version'] !== '7.1') throw new Error('unknown call');
    const item = items.get(Number(id));
    if (!item || item.spec.hidden)
      return { status: 404, body: { message: `TF401232: Work item ${id} does not exist, or you may not read it.` } };
    if (!updates) return ok(json(item, query));
    return listOf(item.updates.slice(Number(query.$skip)).slice(0, Math.min(query.$top, 200)));
  }

  const server = await startLoopback(({ method, url, headers }) => {
    if (method !== 'GET' || !url.pathname.startsWith('/acme/')) throw new Error('unknown call');
    if (headers.authorization !== `Basic ${btoa(`:${TOKEN}`)}`)
      return { status: headers['x-tfs-fedauthredirect'] === 'Suppress' ? 401 : 203, html: '<html>Sign in</html>' };
    return route(decodeURIComponent(url.pathname.slice('/acme/'.length)), Object.fromEntries(url.searchParams));
  });
  const organisation = `${server.url}/acme`;

  return {
    ...server,
    organisation,
    env: { AZURE_DEVOPS_URL: organisation, AZURE_DEVOPS_TOKEN: TOKEN, AZURE_DEVOPS_WEBHOOK_SECRET: SECRET },
    addItem(spec) {
      const id = 101 + items.size;
      items.set(id, {
        id,
        spec: { title: 'Coupons', project: 'Web Shop', type: 'User Story', ...spec },
        updates: [{}],
      });
      return `AB#${id}`;
    },
    editItem(key, changes) {
      const { spec, updates } = items.get(idOf(key));
      const now = new Date().toISOString();
      const closing = changes.closed ? { newValue: now } : { oldValue: now };
      updates.push({
        fields: { 'System.ChangedDate': { newValue: now }, ...('closed' in changes && { [CLOSED_DATE]: closing }) },
      });
      Object.assign(spec, changes);
    },
    async deliver(to, key, { event = 'updated', secret = SECRET, auth = 'basic' } = {}) {
      const resource = event === 'updated' ? { id: 2, workItemId: idOf(key) } : { id: idOf(key) };
      const headers =
        auth === 'basic' ? { authorization: `Basic ${btoa(`hook:${secret}`)}` } : { 'x-pr-agent-secret': secret };
      const body = JSON.stringify({ eventType: `workitem.${event}`, resource });
      return (await fetch(to, { method: 'POST', headers, body })).status;
    },
  };
}
