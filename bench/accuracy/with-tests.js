// Runs each story's own tests, and scores `pr-agent verify` with their reports.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from '../../scripts/build.js';
import { DELIVERY_OPTIONS, printDelivery } from './delivery-cases.js';
import { storyRows } from './delivery-figures.js';
import { mean } from './figures.js';
import { printTable } from './output.js';
import { ROOT } from './product.js';
import { storyCases } from './stories.js';

const { values: options } = parseArgs({ options: DELIVERY_OPTIONS });
const scratch = mkdtempSync(join(tmpdir(), 'pr-agent-stories-'));

/** The paths of the reports. A service's cases share one folder, so that its packages are installed once. */
function runTests({ repo }, files) {
  const service = JSON.parse(readFileSync(join(options.stories, repo, 'service.json'), 'utf8'));
  const cwd = join(scratch, repo);
  const isFirst = !existsSync(cwd);
  for (const name of isFirst ? [] : readdirSync(cwd))
    if (!service.ignore.includes(`${name}/`)) rmSync(join(cwd, name), { recursive: true });
  cpSync(files, cwd, { recursive: true });
  mkdirSync(join(cwd, 'reports'));
  if (isFirst) execSync(service.setup, { cwd });
  spawnSync(service.test, { cwd, shell: true });
  return ['--test-report', join(cwd, service.report), '--coverage', join(cwd, service.coverage)];
}

function rowsOf(item) {
  const gitDir = mkdtempSync(join(scratch, 'case-'));
  const { baseSha, headSha } = item.commit(gitDir);
  const ticket = join(gitDir, 'ticket.md');
  writeFileSync(ticket, item.ticketFile().text);
  const change = ['--repo', gitDir, '--base', baseSha, '--head', headSha, '--ticket-file', ticket];
  const args = [join(ROOT, 'bin/pr-agent.js'), 'verify', '--json', ...change, ...runTests(item, join(gitDir, 'work'))];
  const env = { PATH: process.env.PATH, PR_AGENT_DATA_DIR: join(scratch, 'data') };
  return JSON.parse(execFileSync(process.execPath, args, { env })).verification_result.tickets[0].criteria;
}

try {
  await build();
  const cases = storyCases(options.stories).filter(({ id }) => id.includes(options.only));
  const results = cases.map((item) => ({ ...item, rows: rowsOf(item) }));
  const tested = (broken) => mean(storyRows(results).flatMap((row) => (row.broken === broken ? row.tested : [])));
  printDelivery(results, options);
  printTable('tested', { all: { right_tested: tested(false), broken_tested: tested(true) } });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
