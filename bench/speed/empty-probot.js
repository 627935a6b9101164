// Probot's own server, with a handler that does nothing.
import { createServer } from 'node:http';
import { createNodeMiddleware, createProbot } from 'probot';

const app = (probot) => probot.on('pull_request', () => {});
const middleware = await createNodeMiddleware(app, { probot: createProbot() });
const server = createServer((request, response) => middleware(request, response)).listen(0, '127.0.0.1', () =>
  console.error(`Listening on http://127.0.0.1:${server.address().port}`),
);
