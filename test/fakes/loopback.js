import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createFaults } from './jira/faults.js';

/**
 * A server whose `answer({ method, url, headers, text })` gives `{ status, headers, body }` or `{ status, html }`.
 * `fail` injects faults as in the fake Jira. If `answer` throws, the request gets 501 and `close()` rejects.
 */
export async function startLoopback(answer) {
  const faults = createFaults();
  const [requests, unexpected] = [[], []];
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const call = { method, headers, url: new URL(request.url, url), text: await text(request) };
    requests.push(call);
    const reply = await faults
      .around(`${method} ${call.url.pathname}`, () => answer(call))
      .catch((error) => {
        unexpected.push(`${method} ${request.url}: ${error.message}`);
        return { status: 501 };
      });
    if (reply.drop) return request.socket.destroy();
    const type = reply.html === undefined ? 'application/json' : 'text/html';
    response.writeHead(reply.status, { 'content-type': type, ...reply.headers });
    response.end(reply.html ?? JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  async function close() {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
    if (unexpected.length) throw new Error(`Unexpected requests:\n${unexpected.join('\n')}`);
  }
  return { url, requests, fail: faults.fail, close };
}
