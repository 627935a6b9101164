/**
 * A Linear workspace on loopback.
 *
 * Settings   env (with a personal key), appEnv (with an OAuth app's credentials), secret
 * Issues     addIssue(key, spec), editIssue(key, spec), moveIssue(key, newKey). A spec has any of: title, description
 *            (Markdown), state (a state's type), labels, parent, trashed. `visibility[TEAM]` makes a team private.
 * Faults     fail(match, reply), revokeTokens(), pageSize
 * Webhooks   deliver(url, key, { secret, age, type }) → the status
 */
import { createHmac, randomUUID } from 'node:crypto';
import { graphqlSync } from 'graphql';
import { startLoopback } from '../loopback.js';
import { schema } from './schema.js';

const KEY = 'lin_api_fake0123456789abcdef';
const APP = { client_id: 'fake-client', client_secret: 'fake-linear-client-secret' };
const SECRET = 'lin_wh_fake0123456789';

const teamOf = (key) => key.split('-')[0];
const stateOf = (type) => ({ name: type, type });

export async function startFakeLinear() {
  const issues = [];
  const tokens = new Set();
  const find = (key) => issues.find(({ keys }) => keys.includes(key));
  const team = (key) => ({ key, visibility: fake.visibility[key] ?? 'public' });

  function connection(all, { first, after }) {
    const end = Number(after ?? 0) + Math.min(first, fake.pageSize);
    const pageInfo = { hasNextPage: end < all.length, endCursor: String(end) };
    return { nodes: all.slice(Number(after ?? 0), end), pageInfo };
  }

  const node = ({ keys: [identifier, ...previousIdentifiers], spec, history }) => ({
    ...spec,
    identifier,
    previousIdentifiers,
    url: `https://linear.app/acme/issue/${identifier}/slug`,
    createdAt: '2026-01-05T09:00:00.000Z',
    state: stateOf(spec.state),
    team: team(teamOf(identifier)),
    parent: () => spec.parent && node(find(spec.parent)),
    labels: { nodes: (spec.labels ?? []).map((name) => ({ name })) },
    children: (page) => connection(issues.filter((one) => one.spec.parent === identifier).map(node), page),
    history: (page) => connection(history, page),
  });

  const rootValue = {
    viewer: { name: 'PR Agent' },
    teams: ({ filter: { key } }) => ({
      nodes: issues.some(({ keys }) => teamOf(keys[0]) === key.eq) ? [team(key.eq)] : [],
    }),
    issue({ id }) {
      if (!find(id)) throw new Error('Entity not found: Issue');
      return node(find(id));
    },
  };

  function issueToken(form) {
    const wanted = { ...APP, grant_type: 'client_credentials', scope: 'read' };
    if (Object.entries(wanted).some(([name, value]) => form.get(name) !== value))
      return { status: 400, body: { error: 'invalid_client' } };
    const access_token = randomUUID();
    tokens.add(`Bearer ${access_token}`);
    return { status: 200, body: { access_token, token_type: 'Bearer', expires_in: 2_591_999 } };
  }

  const server = await startLoopback(({ method, url, headers, text }) => {
    const line = `${method} ${url.pathname}`;
    if (line === 'POST /oauth/token') return issueToken(new URLSearchParams(text));
    if (line !== 'POST /graphql') throw new Error('unknown call');
    if (headers.authorization !== KEY && !tokens.has(headers.authorization)) {
      const errors = [{ message: 'Authentication required', extensions: { code: 'AUTHENTICATION_ERROR' } }];
      return { status: 400, body: { errors } };
    }
    const { query: source, variables: variableValues } = JSON.parse(text);
    const body = graphqlSync({ schema, source, rootValue, variableValues });
    if (body.data === undefined) throw body.errors[0];
    return { status: 200, body };
  });

  const shared = { LINEAR_API_URL: server.url, LINEAR_WEBHOOK_SECRET: SECRET };
  const fake = {
    ...server,
    env: { ...shared, LINEAR_API_KEY: KEY },
    appEnv: { ...shared, LINEAR_CLIENT_ID: APP.client_id, LINEAR_CLIENT_SECRET: APP.client_secret },
    visibility: {},
    pageSize: 250,
    revokeTokens: () => tokens.clear(),
    addIssue(key, spec) {
      issues.push({ keys: [key], spec: { title: `Issue ${key}`, state: 'unstarted', ...spec }, history: [] });
    },
    editIssue(key, changes) {
      const { spec, history } = find(key);
      const states = changes.state && { fromState: stateOf(spec.state), toState: stateOf(changes.state) };
      history.unshift({ createdAt: new Date().toISOString(), ...states });
      Object.assign(spec, changes);
    },
    moveIssue: (key, newKey) => find(key).keys.unshift(newKey),
    async deliver(to, key, { secret = SECRET, age = 0, type = 'Issue' } = {}) {
      const [identifier, ...previousIdentifiers] = find(key).keys;
      const data = { id: randomUUID(), identifier, previousIdentifiers };
      const body = JSON.stringify({ action: 'update', type, data, webhookTimestamp: Date.now() - age });
      const headers = {
        'linear-signature': createHmac('sha256', secret).update(body).digest('hex'),
        'linear-delivery': randomUUID(),
        'linear-timestamp': String(Date.now()),
      };
      return (await fetch(to, { method: 'POST', headers, body })).status;
    },
  };
  return fake;
}
