import { found, ok, page, Refusal } from '../replies.js';
import { installationJson, repositoryJson, userJson } from '../shapes.js';

const deliveryJson = ({ id, event, status, redelivery, at }) => ({
  id,
  guid: event.guid,
  delivered_at: at,
  redelivery,
  status: status >= 200 && status < 300 ? 'OK' : `Invalid HTTP Response: ${status}`,
  status_code: status,
  event: event.name,
  action: event.payload.action ?? null,
  installation_id: event.payload.installation?.id ?? null,
});

/** For the app's JWT only. */
export const appRoutes = {
  'GET /app': ({ github: { app } }) =>
    ok({ id: app.id, slug: app.slug, name: app.slug, permissions: app.permissions, events: app.events }),

  'GET /app/installations': (context) =>
    page(context, [...context.github.accounts.installations.values()], installationJson),

  'GET /repos/:owner/:repo/installation': ({ github, params }) =>
    ok(installationJson(found(github.repository(`${params.owner}/${params.repo}`)?.installation))),

  'POST /app/installations/:id/access_tokens': ({ github: { accounts }, params }) => {
    const installation = found(accounts.installations.get(Number(params.id)));
    installation.requireActive();
    const { token, expiresAt, permissions } = accounts.installationToken(installation);
    return ok({ token, expires_at: expiresAt, permissions, repository_selection: 'selected' }, 201);
  },

  'GET /app/hook/deliveries': (context) => {
    const reply = page(context, context.github.deliveries.toReversed(), deliveryJson, { parameter: 'cursor' });
    const body = JSON.stringify(reply.body).replace(/"id":"(\d+)"/g, '"id":$1');
    return { ...reply, headers: { ...reply.headers, 'content-type': 'application/json' }, body };
  },

  'POST /app/hook/deliveries/:id/attempts': ({ github, params }) => {
    const { event } = found(github.deliveries.find(({ id }) => id === params.id));
    github.deliver(event, { redelivery: true });
    return ok({}, 202);
  },
};

export const accountRoutes = {
  'POST /app-manifests/:code/conversions': ({ github, params }) => github.registrations.convert(params.code),

  'GET /user': ({ caller }) => {
    if (caller.kind === 'anonymous') throw new Refusal(401, 'Requires authentication');
    if (caller.kind !== 'user') throw new Refusal(403, 'Resource not accessible by integration');
    return ok(userJson(caller.login));
  },

  'GET /installation/repositories': (context) => {
    const { installation } = context.caller;
    if (!installation) throw new Refusal(403, 'You must authenticate with an installation access token.');
    return page(context, installation.repositories, repositoryJson, { key: 'repositories' });
  },
};
