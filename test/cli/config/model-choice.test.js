import { withChosenModel } from '../../../src/cli/config/model-choice.ts';
import { settingsSchema } from '../../../src/domain/settings/operator.ts';

const IN_FILE = { provider: 'openai', name: 'small', base_url: 'http://127.0.0.1:1/v1', timeout: 7 };
const modelOf = (env, model) => withChosenModel(settingsSchema.parse({ model }), env).model;

test('neither a key nor an address turns the judge on', () => {
  expect(
    modelOf({ ANTHROPIC_API_KEY: 'key', PR_AGENT_MODEL_URL: IN_FILE.base_url, PR_AGENT_MODEL: '' }),
  ).toBeUndefined();
});

test.each([
  [' Anthropic/claude-x ', 'anthropic', 'claude-x'],
  ['openai/Qwen/Qwen3-32B', 'openai', 'Qwen/Qwen3-32B'],
  [
    'bedrock/arn:aws:bedrock:eu-west-1:1:inference-profile/a.b-v1:0',
    'bedrock',
    'arn:aws:bedrock:eu-west-1:1:inference-profile/a.b-v1:0',
  ],
  ['vertex/claude-x@20260101', 'vertex', 'claude-x@20260101'],
])('%j names a provider before its first slash', (PR_AGENT_MODEL, provider, name) => {
  expect(modelOf({ PR_AGENT_MODEL })).toMatchObject({ provider, name });
});

test.each(['claude-x', 'anthropic/', 'ollama/llama3', 'openai/a\nAPP_ID=1'])(
  '%j is refused with the providers',
  (PR_AGENT_MODEL) => {
    expect(() => modelOf({ PR_AGENT_MODEL })).toThrow(/PROVIDER\/NAME.*anthropic, openai, azure, bedrock, vertex/);
  },
);

test("the file's limits hold for a chosen model, and its address only for the same provider", () => {
  expect(modelOf({ PR_AGENT_MODEL: 'openai/large' }, IN_FILE)).toMatchObject({ ...IN_FILE, name: 'large' });
  expect(modelOf({ PR_AGENT_MODEL: 'anthropic/large' }, IN_FILE)).toMatchObject({ timeout: 7, base_url: undefined });
});

test("the environment's address comes before the file's", () => {
  expect(modelOf({ PR_AGENT_MODEL_URL: 'http://127.0.0.1:2/' }, IN_FILE).base_url).toBe('http://127.0.0.1:2');
});
