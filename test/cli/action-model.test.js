import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readWorkflow } from '../../src/cli/action/workflow.ts';
import { removeRepositories, temporaryFolder } from '../support/git-repository.js';

afterAll(removeRepositories);

function workflowWith(variables) {
  const GITHUB_EVENT_PATH = join(temporaryFolder(), 'event.json');
  writeFileSync(GITHUB_EVENT_PATH, '{}');
  const addresses = { GITHUB_SERVER_URL: 'http://127.0.0.1:1', GITHUB_API_URL: 'http://127.0.0.1:1' };
  const runner = { GITHUB_EVENT_NAME: 'pull_request', GITHUB_EVENT_PATH, GITHUB_REPOSITORY: 'acme/shop' };
  return readWorkflow({ ...addresses, ...runner, GITHUB_TOKEN: 'token', ...variables });
}

test("the Action's inputs name the model, and the step's credentials are passed on", () => {
  const credentials = { AWS_REGION: 'eu-west-1', AWS_BEARER_TOKEN_BEDROCK: 'key' };
  const { settings, env } = workflowWith({
    INPUT_MODEL: 'bedrock/any',
    INPUT_MODEL_URL: 'http://127.0.0.1:2',
    ...credentials,
  });
  expect(settings.model).toMatchObject({ provider: 'bedrock', name: 'any', base_url: 'http://127.0.0.1:2' });
  expect(env).toMatchObject(credentials);
});

test('with its input left empty, a key in the job turns nothing on', () => {
  expect(workflowWith({ INPUT_MODEL: '', ANTHROPIC_API_KEY: 'key' }).settings.model).toBeUndefined();
});
