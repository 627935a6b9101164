import { Readable } from 'node:stream';
import { readReports } from '../../../src/adapters/test-reports/read-reports.ts';
import { sharedReports } from '../../../src/jobs/trace/shared-reports.ts';

const LCOV = ['a.ts', 'b.ts', 'renamed.ts'].map((path) => `SF:${path}\nDA:1,1\nend_of_record\n`).join('');

test("a release's reports are read once, and again only for a file that no commit of a ticket named", async () => {
  let readings = 0;
  const open = () => {
    readings++;
    return Readable.from([Buffer.from(LCOV)]);
  };
  const source = { read: (scope) => readReports([{ name: 'lcov.info', open }], scope, null) };
  const { read } = sharedReports(source, new Set(['a.ts', 'b.ts']));
  const covered = async (...paths) =>
    (await read({ resolve: ([path]) => path, changed: new Set(paths) })).coverage.map(({ path }) => path);

  expect(await Promise.all([covered('a.ts'), covered('b.ts')])).toEqual([['a.ts'], ['b.ts']]);
  expect(readings).toBe(1);
  expect(await covered('a.ts', 'renamed.ts')).toEqual(['a.ts', 'renamed.ts']);
  expect(readings).toBe(2);
});
