import { setTimeout as sleep } from 'node:timers/promises';
import { startFakeModel } from '../../../test/fakes/model/index.js';
import { runCommand } from '../../../test/support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../../../test/support/git-repository.js';
import { inTurns, ratio, timed } from '../figures.js';

const MODEL_MS = 2000;
const TOPICS = 'coupon refund invoice basket voucher receipt parcel deposit discount surcharge'.split(' ');

const sourceOf = (topic, body) => `export function ${topic}Total(lines: number[]) {\n  ${body}\n}\n`;
const filesWith = (body) =>
  Object.fromEntries(
    TOPICS.flatMap((topic) => ['shop', 'admin'].map((folder) => [`${folder}/${topic}.ts`, sourceOf(topic, body)])),
  );
const ticketOf = (count) =>
  `# Totals\n\n## Acceptance criteria\n${TOPICS.slice(0, count)
    .map((topic) => `- The ${topic} total is rounded\n`)
    .join('')}`;

/** A local `verify` of 20 files, with a model that takes the same time over any request. */
export async function measure({ rounds = 3 }) {
  const model = await startFakeModel();
  const { answer } = model;
  model.answer = (request) => sleep(MODEL_MS).then(() => answer(request));
  const before = filesWith('return sum(lines);');
  const repository = createRepository({ ...before, '1.md': ticketOf(1), '10.md': ticketOf(10) });
  repository.git('switch', '--quiet', '--create', 'totals');
  repository.commit(filesWith('return Math.round(sum(lines));'));

  async function verify(count, dataDir = temporaryFolder()) {
    const env = { ...model.env, PR_AGENT_MODEL_URL: model.url, PR_AGENT_DATA_DIR: dataDir };
    const args = ['verify', '--json', '--ticket-file', `${count}.md`, '--model', 'anthropic/fake'];
    const { stdout, stderr } = await runCommand(args, { env, cwd: repository.dir });
    const rows = JSON.parse(stdout).verification_result?.tickets[0].criteria ?? [];
    if (rows.filter(({ basis }) => basis === 'model').length !== count)
      throw new Error(`The model did not judge: ${stdout}${stderr}`);
  }

  const times = await inTurns(
    [10, 1].map((count) => () => timed(() => verify(count))),
    { rounds },
  );
  const dataDir = temporaryFolder();
  await verify(10, dataDir);
  repository.git('switch', '--quiet', 'main');
  repository.commit({ 'shop/coupon.ts': `export const CURRENCY = 'EUR';\n\n${before['shop/coupon.ts']}` });
  repository.git('rebase', '--quiet', 'main', 'totals');
  const { calls } = model;
  await verify(10, dataDir);
  await model.close();
  removeRepositories();
  return [
    ratio('ten criteria against one, with a model that takes 2 s', times, 'ms', { atMost: 3 }),
    { what: 'model requests after a rebase', value: model.calls - calls, target: '0', met: model.calls === calls },
  ];
}
