import { openPull, reportOf, timeToCheck, withService } from '../service.js';

const numbered = (count, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, number) => [`data/${number}.sql`, text(number)]));
const rows = (number, bytes) => `INSERT INTO prices VALUES (${number});\n`.padStart(50).repeat(bytes / 50);

const CASES = [
  { what: '5,010 files', files: () => numbered(5010, (n) => rows(n, 50)), unread: 10, cause: 'more than 5000 files' },
  { what: 'a file of 2 MB', files: () => numbered(1, (n) => rows(n, 2e6)), unread: 1, cause: 'than 1000000 bytes' },
  { what: '70 files of 1 MB', files: () => numbered(70, (n) => rows(n, 1e6)), unread: 6, cause: 'than 64000000 bytes' },
];

/** Past a limit the check must name what went unread, and no criterion may be called missing. */
export function measure() {
  return withService({}, async (world) => {
    const results = [];
    for (const [number, { what, files, unread, cause }] of CASES.entries()) {
      const repository = world.github.createRepository(`owner-${number}/shop`);
      const change = openPull(world, repository, files());
      await repository.git.pack();
      const time = await timeToCheck(world, change);
      const report = reportOf(change.pull);
      const [said, count] = /(\d+) changed files? went unread/.exec(report) ?? ['nothing of unread files'];
      const { json } = await world.cli('state', 'show', '--pr', change.pull.key, '--json');
      const accused = json.verification_result.violations.length;
      results.push({
        what,
        value: `the check says "${said}" and accuses ${accused} criteria, after ${Math.round(time)} ms`,
        target: `${unread} with the cause, and 0`,
        met: Number(count) === unread && report.includes(cause) && accused === 0,
      });
    }
    return results;
  });
}
