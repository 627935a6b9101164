import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, runCommand } from '../../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { connect, WAYS } from './clients.js';

const TASK = 'backlog/tasks/task-7 - Coupons.md';
const CRITERIA = ['Coupon codes are normalised to upper case', 'Shipping is free above the threshold'];
const task = (criteria) =>
  `---\nid: task-7\ntitle: Coupons\nstatus: To Do\n---\n\n## Acceptance Criteria\n${criteria.map((text, index) => `- [ ] #${index + 1} ${text}\n`).join('')}`;
const COUPON = 'def normalise_coupon_code(code):\n    return code.upper()\n';
const SHIPPING = 'def free_shipping(total, threshold):\n    return total > threshold\n';

const repository = createRepository({ [TASK]: task(CRITERIA), 'ticket.md': task(CRITERIA), 'README.md': '# Shop\n' });
repository.git('switch', '--quiet', '--create', 'tasks/task-7-coupons');
repository.commit({ 'coupons.py': COUPON });

let mcp;
beforeAll(async () => {
  mcp = await connect([repository.dir], WAYS[0]);
});
afterAll(async () => {
  await mcp.close();
  removeRepositories();
});

const call = async (name, input = {}) => (await mcp.client.callTool({ name, arguments: input })).structuredContent;
const hook = async (...more) => {
  const options = { cwd: repository.dir, env: { PR_AGENT_DATA_DIR: temporaryFolder() } };
  return (await runCommand(['verify', '--fail-on', 'gaps', ...more], options)).status;
};

test("analyze_ticket finds the branch's ticket, and grades it", async () => {
  const { analysis_result } = await call('analyze_ticket');
  expect(analysis_result.criteria.map(({ text }) => text)).toEqual(CRITERIA);
  const vague = await call('analyze_ticket', { ticket_text: '# Cart\n\n## Acceptance criteria\n- The cart is fast\n' });
  expect(vague.analysis_result.issues[0].criterion).toBe(1);
});

test("the manual's hooks hold an agent once, and a push, while there are gaps", () => {
  const manual = readFileSync(new URL('../../../docs/agents.md', import.meta.url), 'utf8');
  const [stop, push] = [...manual.matchAll(/```sh\n(#!.*?)```/gs)].map(([, script]) => script);
  const bin = temporaryFolder();
  symlinkSync(BIN, join(bin, 'pr-agent'));
  const env = { PATH: `${bin}:${process.env.PATH}`, PR_AGENT_DATA_DIR: bin };
  const run = (script, input) => spawnSync('sh', ['-c', script], { cwd: repository.dir, env, input, encoding: 'utf8' });
  expect(run(stop, '{"stop_hook_active":false}')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('1 gap'),
  });
  expect([run(stop, '{"stop_hook_active":true}').status, run(push, '').status]).toEqual([0, 1]);
});

test('an agent is told of a gap, cannot hide it by editing the ticket, and is done once it mends it', async () => {
  const first = await call('verify_change');
  expect(Object.keys(first)[0]).toBe('outcome');
  expect(first).toMatchObject({ outcome: 'gaps', done: false, next_steps: [{ criterion: 2, status: 'missing' }] });
  expect(first.verification_result.recommendations[0]).toMatch(/^Criterion 2: Implement it/);

  repository.write({ [TASK]: task(CRITERIA.slice(0, 1)), 'ticket.md': task(CRITERIA.slice(0, 1)) });
  for (const input of [{}, { ticket_file: 'ticket.md' }]) {
    expect(await call('verify_change', input)).toMatchObject({
      done: false,
      criteria_changed: [expect.stringContaining(`removed. It read: ${CRITERIA[1]}`)],
    });
  }

  repository.write({ [TASK]: task(CRITERIA), 'ticket.md': task(CRITERIA), 'shipping.py': SHIPPING });
  expect(await call('verify_change')).toMatchObject({ outcome: 'delivered', done: true, next_steps: [] });
  expect([await hook(), await hook('--uncommitted')]).toEqual([1, 0]);
});
