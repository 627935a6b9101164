import { startFakeModel } from '../fakes/model/index.js';
import { runCommand } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';

let fake;
let repository;
beforeAll(() => {
  repository = createRepository({ 'ticket.md': '# Tax\n\n## Acceptance criteria\n- Tax is rounded\n' });
  repository.git('switch', '--quiet', '--create', 'tax');
  repository.commit({ 'tax.py': 'def round_tax(amount):\n    return round(amount, 2)\n' });
});
beforeEach(async () => {
  fake = await startFakeModel();
});
afterEach(() => fake.close());
afterAll(removeRepositories);

function verify(...args) {
  const env = { ...fake.env, PR_AGENT_MODEL_URL: fake.url, PR_AGENT_DATA_DIR: temporaryFolder() };
  return runCommand(['verify', '--ticket-file', 'ticket.md', ...args], { env, cwd: repository.dir });
}

test.each(['azure/mine', 'bedrock/any', 'vertex/claude-any', 'vertex/gemini-any'])(
  '--model %s is all that the built command needs, and its JSON gives the tokens',
  async (name) => {
    const { stdout, stderr } = await verify('--model', name, '--json');
    const { tickets, model_usage: usage } = JSON.parse(stdout).verification_result;
    expect(tickets[0].criteria).toMatchObject([{ status: 'evidenced', strength: 'judged' }]);
    expect([usage.requests, usage.input_tokens + usage.output_tokens, stderr]).toEqual([1, fake.tokens, '']);
  },
);

test('keys in the environment send nothing', async () => {
  const { stdout } = await verify('--json');
  expect(JSON.parse(stdout).verification_result).not.toHaveProperty('model_usage');
  expect(fake.calls).toBe(0);
});

test('--show-prompts prints just what would be sent, with no model named, and makes no request with one', async () => {
  const [text, json] = await Promise.all([
    verify('--show-prompts'),
    verify('--show-prompts', '--model', 'anthropic/any', '--json'),
  ]);
  expect([text.status, fake.calls]).toEqual([0, 0]);
  await verify('--model', 'anthropic/any');
  const [{ instructions, material }] = fake.requests;
  expect(JSON.parse(json.stdout).prompts).toMatchObject([{ instructions, material }]);
  expect(text.stdout).toContain(material);
});
