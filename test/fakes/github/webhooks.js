import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { userJson } from './shapes.js';

const TIMEOUT_MS = 30_000;

/** An event is `{ guid, name, payload }`, a snapshot that can be sent at any time and any number of times. */
export class Webhooks {
  secret = randomBytes(16).toString('hex');
  /** Each `{ id, event, status, redelivery, at }`, oldest first. The status is 0 where nothing answered. */
  deliveries = [];
  #pending = [];
  // Real ids are too large for a JavaScript number.
  #lastId = 3_800_000_000_000_000_000n;

  constructor(github) {
    this.github = github;
  }

  emit(name, payload, by, pending = true) {
    const event = { guid: randomUUID(), name, payload: { ...payload, sender: userJson(by) } };
    if (pending) this.#pending.push(event);
    return event;
  }

  take() {
    return this.#pending.splice(0);
  }

  /** Sends the pending events one after another, and gives their deliveries. */
  async deliverPending(options) {
    const deliveries = [];
    for (const event of this.take()) deliveries.push(await this.deliver(event, options));
    return deliveries;
  }

  /** Signs and sends one event, which is then no longer pending. Never rejects for a failed delivery. */
  async deliver(event, { url = this.github.webhookUrl, secret = this.secret, redelivery = false } = {}) {
    if (!url && !redelivery) throw new Error('Set webhookUrl on the fake, or pass { url }.');
    this.#pending = this.#pending.filter((other) => other !== event);
    const body = JSON.stringify(event.payload);
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'GitHub-Hookshot/fake',
      'x-github-event': event.name,
      'x-github-delivery': event.guid,
      'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    };
    const status = url ? await post(url, headers, body) : 0;
    const delivery = { id: String(++this.#lastId), event, status, redelivery, at: this.github.now() };
    this.deliveries.push(delivery);
    return delivery;
  }
}

// One connection each, as a kept one may belong to a server that a test has since killed.
function post(url, headers, body) {
  return new Promise((resolve) => {
    const outgoing = request(url, { method: 'POST', headers, agent: false, timeout: TIMEOUT_MS }, (response) => {
      response.on('error', () => {}).resume();
      resolve(response.statusCode);
    });
    outgoing.on('timeout', () => outgoing.destroy()).on('error', () => resolve(0));
    outgoing.end(body);
  });
}
