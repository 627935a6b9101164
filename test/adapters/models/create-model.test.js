import { inspect } from 'node:util';
import { createModel } from '../../../src/adapters/models/create-model.ts';
import { ServiceError } from '../../../src/domain/errors.ts';
import { startFakeModel } from '../../fakes/model/index.js';
import { withEnvironment } from '../git/support.js';

const PROMPT = {
  instructions: 'Judge.',
  material: 'Größe',
  schema: { type: 'object', properties: { ok: { type: 'boolean' } }, required: ['ok'], additionalProperties: false },
};

let fake;
beforeEach(async () => {
  fake = await startFakeModel();
  fake.answer = () => ({ ok: true });
});
afterEach(() => fake.close());

function modelOf(provider, options) {
  const { name, base_url: baseUrl } = fake.settings(provider);
  return createModel({ provider, name, baseUrl, variables: fake.env, timeoutSeconds: 100, ...options });
}

const withKey = (key) => ({
  variables: Object.fromEntries(
    Object.entries(fake.env).map(([name, value]) => [name, value === fake.key ? key : value]),
  ),
});

describe.each([
  ['anthropic', 'claude-fake'],
  ['openai', 'gpt-fake'],
  ['azure', 'my-deployment'],
  ['bedrock', 'eu.anthropic.claude-fake-v1:0'],
  ['vertex', 'claude-fake@20260101'],
  ['vertex', 'gemini-fake'],
])('%s/%s', (provider, name) => {
  const ask = (options) => modelOf(provider, { name, ...options }).ask(PROMPT, 500);

  async function failureOf(options) {
    const error = await ask(options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ServiceError);
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/sk-|127\.0\.0\.1/);
    return error;
  }

  test('sends the prompt, its schema and its limit, and returns the text with the tokens spent', async () => {
    expect(await ask()).toEqual({ end: 'complete', text: '{"ok":true}', tokens: { input: 3, output: 3 } });
    expect(fake.requests).toMatchObject([{ ...PROMPT, maxTokens: 500 }]);
    const [{ path, body }] = fake.requests;
    expect(body.model ?? decodeURIComponent(path)).toContain(name);
  });

  test.each(['cut-off', 'refused'])('tells a reply that was %s', async (end) => {
    fake.next({ end });
    expect(await ask()).toMatchObject({ end });
  });

  test('a server need not count tokens', async () => {
    fake.next({ usage: false });
    expect(await ask()).toMatchObject({ end: 'complete', tokens: null });
  });

  test.each([{ status: 429, retryAfter: 0 }, { status: 529, retryAfter: 0 }, { drop: true }])(
    'asks once more after %j, and no more',
    async (fault) => {
      fake.next(fault);
      expect(await ask()).toMatchObject({ end: 'complete' });
      fake.next(fault, fault);
      expect((await failureOf()).transient).toBe(true);
      expect(fake.calls).toBe(4);
    },
  );

  test.each([3600, new Date(Date.now() + 7_200_000).toUTCString()])(
    'does not wait for a Retry-After past the time limit (%#)',
    async (retryAfter) => {
      fake.next({ status: 429, retryAfter });
      const error = await failureOf();
      expect(error.kind).toBe('rate-limited');
      expect(error.retryAfterSeconds).toBeGreaterThan(3000);
      expect(fake.calls).toBe(1);
    },
  );

  test.each(['headers', 'body'])('gives up on a server that hangs before its %s', async (hang) => {
    fake.next({ hang });
    expect((await failureOf({ timeoutSeconds: 0.3 })).message).toBe('it did not answer within 0.3 s (`model.timeout`)');
  });

  test.each([
    [{ status: 400 }, 'bad-reply', /400; check `model.name`/],
    [{ status: 403 }, 'forbidden', /403; check that the API key/],
    [{ status: 404 }, 'not-found', /404; check `model.name` and `model.base_url`/],
    [{ page: '<html>Sign in</html>' }, 'bad-reply', /did not answer as a model API/],
    [{ redirect: '/elsewhere' }, 'bad-reply', /307; set `model.base_url`/],
  ])('names the fix for %j, after one request', async (fault, kind, message) => {
    fake.next(fault);
    expect(await failureOf()).toMatchObject({ kind, message: expect.stringMatching(message) });
    expect(fake.calls).toBe(1);
  });

  test('a wrong key stays out of the error, though the server echoes it', async () => {
    expect(await failureOf(withKey('sk-wrong'))).toMatchObject({ kind: 'unauthorized' });
  });

  test('a key that is no valid header stays out of the error', async () => {
    await failureOf(withKey('sk-two\nlines'));
    expect(fake.calls).toBe(0);
  });
});

test.each(['anthropic', 'openai'])('without a key for %s, no other credential goes to the server', async (provider) => {
  fake.takesAnyKey = true;
  const others = { ...fake.env, ANTHROPIC_AUTH_TOKEN: fake.key, OPENAI_ADMIN_KEY: fake.key };
  expect(await withEnvironment(others, () => modelOf(provider, { variables: {} }).ask(PROMPT, 500))).toMatchObject({
    end: 'complete',
  });
  expect(JSON.stringify(fake.requests)).not.toContain(fake.key);
});

test.each([
  ['anthropic', {}, 'ANTHROPIC_API_KEY'],
  ['azure', { AZURE_OPENAI_API_KEY: 'key' }, 'AZURE_OPENAI_ENDPOINT'],
  ['azure', { AZURE_OPENAI_ENDPOINT: 'http://127.0.0.1:1' }, 'AZURE_OPENAI_API_KEY'],
  ['bedrock', {}, 'AWS_REGION'],
  ['vertex', {}, 'GOOGLE_CLOUD_PROJECT'],
])('%s with %j is refused before any request, for want of %s', (provider, variables, name) => {
  expect(() => modelOf(provider, { variables, baseUrl: undefined })).toThrow(`Set ${name}`);
});

test.each(['', '/', '/openai/v1/', '/openai/deployments/other/chat/completions?api-version=1'])(
  "Azure's address may end in %j",
  async (ending) => {
    const variables = { ...fake.env, AZURE_OPENAI_ENDPOINT: fake.url + ending };
    await modelOf('azure', { variables, baseUrl: undefined }).ask(PROMPT, 500);
    expect(fake.requests[0].path).toBe('/openai/deployments/fake-model/chat/completions?api-version=2024-10-21');
  },
);

test('Bedrock is asked with a signature for the region, or else with its API key', async () => {
  await modelOf('bedrock').ask(PROMPT, 500);
  await modelOf('bedrock', { variables: { ...fake.env, AWS_BEARER_TOKEN_BEDROCK: fake.key } }).ask(PROMPT, 500);
  const [signed, keyed] = fake.requests.map(({ headers }) => headers.authorization);
  expect(signed).toContain('/eu-west-1/bedrock/aws4_request');
  expect(keyed).toBe(`Bearer ${fake.key}`);
});

test('a model on Bedrock that takes no schema is asked without one', async () => {
  fake.next({ status: 400, headers: { 'x-amzn-errortype': 'ValidationException' } });
  expect(await modelOf('bedrock').ask(PROMPT, 500)).toMatchObject({ end: 'complete' });
  expect(fake.requests.map(({ schema }) => schema)).toEqual([PROMPT.schema, null]);
});

test('the token limit goes in the field that the server takes', async () => {
  await modelOf('openai').ask(PROMPT, 500);
  await modelOf('openai', { maxTokensField: 'max_completion_tokens' }).ask(PROMPT, 500);
  const [plain, reasoning] = fake.requests.map(({ body }) => body);
  expect(plain).toMatchObject({ max_tokens: 500, temperature: 0 });
  expect(reasoning.max_completion_tokens).toBe(500);
  expect(reasoning).not.toHaveProperty('temperature');
});

test('a model is known by its name and address, whatever the key', () => {
  const { id } = modelOf('openai');
  expect(modelOf('openai', withKey('sk-other')).id).toBe(id);
  expect(modelOf('openai', { name: 'larger' }).id).not.toBe(id);
  expect(modelOf('openai', { baseUrl: `${fake.url}/other` }).id).not.toBe(id);
});
