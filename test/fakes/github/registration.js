import { randomBytes } from 'node:crypto';
import { found, ok, Refusal } from './replies.js';

/** GitHub's manifest flow. It has one app, which takes on each manifest that is registered. */
export class Registrations {
  /** Each `{ owner, manifest }`. The owner is null for a personal account. */
  list = [];
  #codes = new Set();

  constructor(github) {
    this.github = github;
  }

  /** The form that a browser posts, with the person's press of "Create GitHub App". */
  serveForm({ method, path, query, raw }) {
    const match = /^(?:\/organizations\/([\w-]+))?\/settings\/apps\/new$/.exec(path);
    if (method !== 'POST' || !match) return null;
    const manifest = JSON.parse(new URLSearchParams(raw.toString()).get('manifest'));
    if (!manifest.url || !manifest.hook_attributes?.url) throw new Refusal(422, '"url" wasn\'t supplied.');
    this.list.push({ owner: match[1] ?? null, manifest });
    Object.assign(this.github.app, { permissions: manifest.default_permissions, events: manifest.default_events });
    this.github.webhookUrl = manifest.hook_attributes.url;
    const code = randomBytes(20).toString('hex');
    this.#codes.add(code);
    const location = `${manifest.redirect_url}?${new URLSearchParams({ code, state: query.state ?? '' })}`;
    return { status: 302, headers: { location }, body: '' };
  }

  convert(code) {
    found(this.#codes.delete(code));
    const { app, url, webhooks } = this.github;
    const secrets = { pem: app.privateKey, webhook_secret: webhooks.secret, client_secret: 'unused-client-secret' };
    return ok({ id: app.id, slug: app.slug, html_url: `${url}/github-apps/${app.slug}`, ...secrets }, 201);
  }
}
