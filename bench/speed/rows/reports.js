import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { BASE, CRITERIA, DELIVERS } from '../../../test/e2e/shop.js';
import { couponReport, TESTS } from '../../../test/e2e/shop-tests.js';
import { BIN } from '../../../test/support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../../../test/support/git-repository.js';
import { inTurns, ratio } from '../figures.js';

const CASES = 100_000;
const COVERAGE_BYTES = 50_000_000;
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const times = (count, text) => Array.from({ length: count }, (_, number) => text(number)).join('');

/** For each kind of coverage: its start, one file's record, and its end. */
const COVERAGE = {
  LCOV: ['', (path, lines) => `SF:${path}\n${times(lines, (at) => `DA:${at + 9},1\n`)}end_of_record\n`, ''],
  Cobertura: [
    '<coverage>',
    (path, lines) =>
      `<class filename="${path}">${times(lines, (at) => `<line number="${at + 9}" hits="1"/>\n`)}</class>`,
    '</coverage>',
  ],
};

/** The change's own test and file come last, so that a result shows that all was read. */
function writeReports(share, [start, record, end]) {
  const folder = temporaryFolder();
  const cases = times(
    CASES * share - 1,
    (at) => `<testcase classname="test/m${at >> 5}.test.ts" name="order ${at >> 3} &gt; keeps field ${at} in step"/>\n`,
  );
  appendFileSync(join(folder, 'junit.xml'), couponReport().replace('<testcase', `${cases}<testcase`));
  const records = Math.ceil((COVERAGE_BYTES * share) / record('/ci/src/m0.ts', 300).length);
  const others = times(records, (at) => record(`/ci/src/m${at}.ts`, 300));
  appendFileSync(join(folder, 'coverage'), start + others + record('/ci/src/cart.ts', 2) + end);
  return folder;
}

function verify(repo, reports, peaks) {
  const env = { PATH: process.env.PATH, PR_AGENT_DATA_DIR: mkdtempSync(join(reports, 'data-')) };
  const options = ['--test-report', join(reports, 'junit.xml'), '--coverage', join(reports, 'coverage'), '--json'];
  const args = ['--import', PRINT_PEAK, BIN, 'verify', '--ticket-file', 'ticket.md', ...options];
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: repo.dir, env, encoding: 'utf8' });
  const time = performance.now() - started;
  const [row] = stdout ? JSON.parse(stdout).verification_result.tickets[0].criteria : [];
  if (!row?.tested || !row.executed) throw new Error(`The reports were not read to their end. ${stderr}`);
  peaks.push(Number(stderr) / 1024);
  return time;
}

export async function measure({ rounds = 3 }) {
  const repo = createRepository({ ...BASE, 'ticket.md': `# Coupons\n\n## Acceptance criteria\n- ${CRITERIA[0]}\n` });
  repo.git('switch', '--quiet', '--create', 'coupons');
  repo.commit({ ...DELIVERS[1], ...TESTS });
  const results = [];
  try {
    for (const [name, format] of Object.entries(COVERAGE)) {
      const peaks = [];
      const sides = [1, 0.1]
        .map((share) => writeReports(share, format))
        .map((reports) => () => verify(repo, reports, peaks));
      const what = `100,000 test cases and 50 MB of ${name}`;
      results.push(
        ratio(`${what}, against a tenth`, await inTurns(sides, { rounds, warmUps: 0 }), 'ms', { atMost: 12 }),
      );
      const peak = Math.round(Math.max(...peaks));
      results.push({ what: `${what}, peak memory`, value: `${peak} MB`, target: '≤ 300 MB', met: peak <= 300 });
    }
  } finally {
    removeRepositories();
  }
  return results;
}
