// Anthropic's, OpenAI's, Azure's, Bedrock's and Vertex AI's model APIs, on loopback.
//
//   const fake = await startFakeModel();
//   const config = { model: fake.settings('anthropic') };   // or another provider; give fake.env to the command
//   fake.answer = ({ criterion, added }) => ({ status: 'contradicted', reason: '…', quotes: [added[0]] });
//   fake.next({ status: 429, retryAfter: 0 });              // for the next call alone; several queue up
//   fake.calls;                                             // how many requests came; fake.requests holds them
//   await fake.close();
//
// By default it finds each criterion evidenced by the first added line, and proposes one rewrite.
// `answer` is called for each criterion of a request, and its quotes may be plain lines. For any other request it
// returns the whole JSON. A string is sent as it is. A fault for `next` is one of:
//   { status, retryAfter, headers }   an error, whose body echoes the key
//   { end: 'cut-off' }, { end: 'refused' }, { usage: false }
//   { hang: 'headers' }, { hang: 'body' }, { drop: true }, { page: '<html>' }, { redirect: '/path' }
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { apiAt } from './apis.js';

const KEY = 'sk-fake-model-key-0123456789';
const AUTHORIZATION = /^(?:Bearer |AWS4-HMAC-SHA256 Credential=)([^/]+)/;
const JSON_TYPE = { 'content-type': 'application/json' };

function defaultAnswer({ schema, added }) {
  if (schema?.properties.rewrites) return { rewrites: ['The page loads within N seconds.'] };
  const line = added.find((code) => /\w/.test(code));
  if (!line) return { status: 'unclear', reason: 'Nothing was added.', quotes: [] };
  return { status: 'evidenced', reason: 'The added code does it.', quotes: [line] };
}

function questionOf({ instructions, material, ...rest }) {
  const lines = material.split('\n');
  const marked = (mark) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(mark.length).trim());
  const criteria = [...material.matchAll(/^Criterion (\d+): (.*)/gm)].map(([, number, text]) => ({
    number: Number(number),
    text: JSON.parse(text),
  }));
  return { ...rest, instructions, material, criteria, added: marked('+ '), removed: marked('- ') };
}

async function replyTo(request, answer) {
  if (request.criteria.length === 0) return answer(request);
  const answers = await Promise.all(request.criteria.map(({ text }) => answer({ ...request, criterion: text })));
  if (typeof answers[0] === 'string') return answers[0];
  const asQuotes = (lines = []) => lines.map((code) => (typeof code === 'string' ? { file: '', code } : code));
  const entryOf = ({ quotes, rebuttal, ...rest }, index) => {
    return {
      criterion: request.criteria[index].number,
      need: [],
      ...rest,
      quotes: asQuotes(quotes),
      rebuttal: asQuotes(rebuttal),
    };
  };
  return { answers: answers.map(entryOf) };
}

class FakeModel {
  key = KEY;
  /** Credentials for every provider, so that no SDK goes looking for the machine's own. */
  env = {
    ANTHROPIC_API_KEY: KEY,
    OPENAI_API_KEY: KEY,
    AZURE_OPENAI_API_KEY: KEY,
    AWS_REGION: 'eu-west-1',
    AWS_ACCESS_KEY_ID: KEY,
    AWS_SECRET_ACCESS_KEY: 'fake-secret-access-key',
    GOOGLE_CLOUD_PROJECT: 'fake-project',
    GOOGLE_OAUTH_ACCESS_TOKEN: KEY,
  };
  /** Each `{ path, headers, body, instructions, material, schema, maxTokens, criteria, added, removed }`. */
  requests = [];
  /** All tokens billed so far, at four characters each. */
  tokens = 0;
  answer = defaultAnswer;
  /** As a local server does. */
  takesAnyKey = false;
  #faults = [];

  get calls() {
    return this.requests.length;
  }

  /** The `model` section of `config.yml`. */
  settings(provider) {
    return { provider, name: 'fake-model', base_url: provider === 'openai' ? `${this.url}/v1` : this.url };
  }

  next(...faults) {
    this.#faults.push(...faults);
  }

  async serve(incoming, response) {
    const { url: path, headers } = incoming;
    const body = JSON.parse((await text(incoming)) || '{}');
    const request = { path, headers, body };
    this.requests.push(request);
    const refuse = (status, message, extra = {}) =>
      response.writeHead(status, { ...JSON_TYPE, ...extra }).end(JSON.stringify({ type: 'error', error: { message } }));

    const api = apiAt(path);
    if (!api) return refuse(404, 'No such route');
    const key = headers['x-api-key'] ?? headers['api-key'] ?? AUTHORIZATION.exec(headers.authorization)?.[1];
    if (key !== KEY && !this.takesAnyKey) return refuse(401, `Incorrect API key provided: ${key}`);
    const flaw = api.flawIn(body);
    if (flaw) return refuse(400, flaw);
    Object.assign(request, questionOf(api.read(body)));

    const fault = this.#faults.shift() ?? {};
    const wait = fault.retryAfter === undefined ? {} : { 'retry-after': String(fault.retryAfter) };
    if (fault.status) return refuse(fault.status, `Failed for the key ${key}`, { ...wait, ...fault.headers });
    if (fault.hang) return fault.hang === 'body' && response.writeHead(200, JSON_TYPE).write('{');
    if (fault.drop) return response.destroy();
    if (fault.page) return response.writeHead(200, { 'content-type': 'text/html' }).end(fault.page);
    if (fault.redirect) return response.writeHead(307, { location: fault.redirect }).end();

    const answer = await replyTo(request, this.answer);
    const content = typeof answer === 'string' ? answer : JSON.stringify(answer);
    const [input, output] = [request.instructions + request.material, content].map((part) =>
      Math.ceil(part.length / 4),
    );
    this.tokens += input + output;
    const end = fault.end ?? (output > request.maxTokens ? 'cut-off' : 'complete');
    const sent = end === 'cut-off' ? content.slice(0, content.length / 2) : content;
    const reply = api.reply(sent, end, input, output);
    response
      .writeHead(200, JSON_TYPE)
      .end(JSON.stringify(fault.usage === false ? { ...reply, usage: undefined, usageMetadata: undefined } : reply));
  }
}

export async function startFakeModel() {
  const fake = new FakeModel();
  const server = createServer((incoming, response) => fake.serve(incoming, response));
  server.keepAliveTimeout = 120_000;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  fake.url = `http://127.0.0.1:${server.address().port}`;
  fake.close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return fake;
}
