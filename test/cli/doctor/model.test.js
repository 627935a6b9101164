import { loadConfig } from '../../../src/cli/config/load-config.ts';
import { tryModel } from '../../../src/cli/doctor/model.ts';
import { startFakeModel } from '../../fakes/model/index.js';

let fake;
beforeEach(async () => {
  fake = await startFakeModel();
});
afterEach(() => fake.close());

const trial = () =>
  tryModel(loadConfig({ ...fake.env, PR_AGENT_MODEL: 'anthropic/any', PR_AGENT_MODEL_URL: fake.url }));

test('a model that answers the trial passes, after one request', async () => {
  fake.answer = () => ({ sum: 42 });
  expect(await trial()).toEqual([{ status: 'ok', message: 'The model anthropic/any answered a trial question.' }]);
  expect(fake.calls).toBe(1);
});

test('a model that cannot answer in JSON fails', async () => {
  fake.answer = () => 'Hello!';
  expect(await trial()).toMatchObject([{ status: 'failure' }]);
});

test('a refusal names its fix', async () => {
  fake.next({ status: 401 });
  await expect(trial()).rejects.toThrow(
    'The model anthropic/any gave no answer: the server answered 401; check the API key.',
  );
});
