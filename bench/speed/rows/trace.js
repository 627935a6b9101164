import { spawnSync } from 'node:child_process';
import { BIN } from '../../../test/support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../../../test/support/git-repository.js';
import { ratio } from '../figures.js';

const TICKETS = 100;
const MODULES = 20;

const rule = (name, days) => `
export function ${name}(order: { ageInDays: number; total: number }): number {
  if (order.ageInDays > ${days}) return 0;
  return Math.round(order.total / 2);
}
`;

const task = (number, name, box) => `---
id: task-${number}
title: Refunds of kind ${number}
status: In Progress
---

## Acceptance Criteria
- [${box}] #1 \`${name}\` refunds nothing for an order older than ${number + 1} days
- [${box}] #2 \`${name}\` rounds the refund
- [${box}] #3 The README explains refunds of kind ${number}
`;

/** Each ticket changes a module that four others change too, a test, its task and the README that all share. */
function createRelease() {
  const files = { 'README.md': '# Shop\n' };
  const tickets = Array.from({ length: TICKETS }, (_, index) => {
    const number = index + 1;
    return {
      number,
      name: `refundKind${number}`,
      spec: `backlog/tasks/task-${number}.md`,
      module: `module${number % MODULES}`,
    };
  });
  for (const { number, name, spec, module } of tickets) {
    files[spec] = task(number, name, ' ');
    files[`src/${module}.ts`] = Array.from({ length: 30 }, (_, at) => rule(`${module}Rule${at}`, at)).join('');
  }
  const repository = createRepository(files);
  const commits = tickets.map(({ number, name, spec, module }) => {
    files[`src/${module}.ts`] += rule(name, number + 1);
    files['README.md'] += `\n## Refunds of kind ${number}\n\nRefunds of kind ${number} end after ${number + 1} days.\n`;
    const test = `import { ${name} } from '../src/${module}';\n\ntest('${name} rounds the refund', () => {\n  expect(${name}({ ageInDays: 0, total: 5 })).toBe(3);\n});\n`;
    const changes = {
      [`src/${module}.ts`]: files[`src/${module}.ts`],
      'README.md': files['README.md'],
      [`test/${name}.test.ts`]: test,
      [spec]: task(number, name, 'x'),
    };
    return repository.commit(changes, `TASK-${number} Add refunds of kind ${number} (#${number})`);
  });
  return { ...repository, commits };
}

/** Each run has a new, empty home and data folder. */
function timeCommand(args) {
  const empty = temporaryFolder();
  const env = { PATH: process.env.PATH, HOME: empty, TMPDIR: empty, PR_AGENT_DATA_DIR: empty };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args, '--json'], {
    env,
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`pr-agent ${args.join(' ')} failed: ${stderr}`);
  return { time: performance.now() - started, json: JSON.parse(stdout) };
}

export async function measure() {
  try {
    const { dir, first, commits } = createRelease();
    const traced = timeCommand(['trace', '--repo', dir, '--from', first]);
    const verified = commits.map((sha) => timeCommand(['verify', '--repo', dir, '--base', `${sha}~`, '--head', sha]));
    const statuses = (tickets) => tickets.map(({ criteria }) => criteria.map(({ status }) => status).join());
    const alone = statuses(verified.flatMap(({ json }) => json.verification_result.tickets));
    const agreeing = statuses(traced.json.tickets).filter((found, index) => found === alone[index]).length;
    const times = [traced.time, verified.reduce((sum, { time }) => sum + time, 0)];
    return [
      ratio(`${TICKETS} tickets against ${TICKETS} cold \`verify\` runs`, times, 'ms', { atMost: 0.25 }),
      {
        what: 'tickets with the same verdicts in both',
        value: agreeing,
        target: `${TICKETS}`,
        met: agreeing === TICKETS,
      },
    ];
  } finally {
    removeRepositories();
  }
}
