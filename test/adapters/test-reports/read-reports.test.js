import { readArtifact } from '../../../src/adapters/test-reports/archive.ts';
import { readReports } from '../../../src/adapters/test-reports/read-reports.ts';
import { zipOf } from '../../support/zip.js';
import { ANY_FILE, fileOf, read } from './support.js';

const suite = (cases) => `<testsuites><testsuite name="cart">${cases}</testsuite></testsuites>`;
const PASSING = suite('<testcase name="adds"/>');
const events = (...all) => all.map((event) => JSON.stringify({ Package: 'shop', ...event })).join('\n');

test.each([
  ['an error is a failure', '<error message="boom"/>', { result: 'failed', message: 'boom' }],
  [
    'a token is masked',
    '<error message="401 for ghp_aaaaaaaaaaaaaaaaaaaaaaaa"/>',
    { result: 'failed', message: '401 for [secret]' },
  ],
  ["Surefire's pass on a rerun is a pass", '<flakyFailure message="once"/>', { result: 'passed' }],
  ["Node's failing todo is skipped", '<skipped type="todo"/><failure message="later"/>', { result: 'skipped' }],
  ['output that names a failure is none', '<system-out><![CDATA[<failure/>]]></system-out>', { result: 'passed' }],
  [
    'a message is one line, without colours or the stack',
    '<failure>Error: \u001B[31mtoo\u001B[39m big\n\nExpected: 5\n    at total (cart.js:3:1)</failure>',
    { result: 'failed', message: 'Error: too big Expected: 5' },
  ],
])('in JUnit XML, %s', async (_, inside, expected) => {
  const { tests } = await read(suite(`<testcase classname="Cart" name="adds">${inside}</testcase>`));
  expect(tests).toEqual([{ name: 'adds', group: 'Cart', ...expected }]);
});

test('a declared encoding is obeyed', async () => {
  const text = `<?xml version="1.0" encoding="ISO-8859-1"?>${suite('<testcase name="café"/>')}`;
  expect((await read(Buffer.from(text, 'latin1'))).tests[0].name).toBe('café');
});

test('no entity of a DTD is expanded', async () => {
  const text = `<!DOCTYPE a [<!ENTITY b "big"><!ENTITY c "&b;&b;">]>${suite('<testcase name="&c; &amp;"/>')}`;
  expect((await read(text)).tests[0].name).toBe('&c; &');
});

test("a Go test's message is its own output, among other tests' and the go command's", async () => {
  const text = `go: downloading example.com/money v1.0.0\n${events(
    { Action: 'output', Test: 'TestA', Output: '=== RUN   TestA\n' },
    { Action: 'output', Test: 'TestB', Output: 'b_test.go:3: fine\n' },
    { Action: 'output', Test: 'TestA', Output: '    a_test.go:9: got 4\n' },
    { Action: 'fail', Test: 'TestA' },
    { Action: 'fail' },
  )}`;
  expect((await read(text)).tests).toEqual([
    { name: 'TestA', group: 'shop', result: 'failed', message: 'a_test.go:9: got 4' },
  ]);
});

test("a line ran if any of a file's records or blocks says so", async () => {
  const expected = [{ path: 'a', ran: [1, 2], missed: [3] }];
  expect(
    (await read('SF:a\nDA:1,1\nDA:2,0\nend_of_record\nSF:a\nDA:1,0\nDA:2,4\nDA:3,0\nend_of_record')).coverage,
  ).toEqual(expected);
  expect((await read('mode: set\na:1.1,2.9 1 1\nmode: set\na:2.9,3.2 1 0\n')).coverage).toMatchObject(expected);
});

test("coverage.py's contexts name the tests that ran a line, and neither imports nor fixtures", async () => {
  const contexts = { 1: [''], 2: ['t.py::test_a|run', 't.py::test_b|setup'] };
  const text = JSON.stringify({ files: { 'a.py': { executed_lines: [1, 2], missing_lines: [], contexts } } });
  expect((await read(text)).coverage[0].byTest).toEqual({ 't.py::test_a': [2] });
});

test.each([
  ['', 'is empty'],
  ['<html></html>', 'is in none of these formats: JUnit XML'],
  ['<coverage generated="1" clover="3.2.0"></coverage>', 'is in none of these formats'],
  [suite(''), 'lists no test'],
  [suite('<testcase name="a"><failure></testcase>'), 'is damaged'],
  [suite('<a>'.repeat(200)), 'nests over 100 levels'],
  [`{"meta": {"show_contexts": ${'['.repeat(200)}`, 'nests over 100 levels'],
  ['SF:a\nDA:1,1\n', 'is cut short'],
  ['SF:a\nDA:1\nend_of_record', 'is damaged at line 2'],
  ['mode: set\na:1.1,2', 'is damaged at line 2'],
  ['mode: set\na:1.1,999999999999.1 1 1', 'one file has too many lines'],
  [events({ Action: 'pass', Test: 'TestA' }), 'is cut short'],
  [events({ Action: 'build-fail' }, { Action: 'fail' }), 'the code did not compile'],
])('%j gives no results, and a problem that says "%s"', async (text, cause) => {
  expect(await read(text)).toEqual({ tests: [], coverage: [], problems: [expect.stringContaining(cause)] });
});

test('coverage of another repository is a problem, and of unchanged files none', async () => {
  const readAs = (path) =>
    readReports([fileOf('SF:/x/a.js\nDA:1,1\nend_of_record')], { resolve: () => path, changed: new Set() }, 'reports');
  expect((await readAs(null)).problems).toEqual([expect.stringMatching(/matches no file.*`\/x\/a.js`/)]);
  expect(await readAs('a.js')).toEqual({ tests: [], coverage: [], problems: [] });
});

describe('an artifact', () => {
  const inZip = async (files, expected = false) => readArtifact('ci', await zipOf(files), ANY_FILE, expected);

  test('gives its reports, whatever their names, and passes over empty ones and other files', async () => {
    const results = await inZip({
      'a/results.txt': PASSING,
      'b.xml': suite(''),
      'c.log': 'Done.\n'.repeat(50_000),
      'd.xml': PASSING,
    });
    expect(results).toMatchObject({ tests: [{ name: 'adds' }, { name: 'adds' }], problems: [] });
  });

  test('without reports is a problem only if the settings name it', async () => {
    expect((await inZip({ 'c.log': 'Done.' })).problems).toEqual([]);
    expect((await inZip({ 'c.log': 'Done.' }, true)).problems).toHaveLength(1);
    expect((await inZip({ 'index.html': '<p>' }, true)).problems).toHaveLength(1);
  });

  test('that is a damaged archive is named', async () => {
    const bytes = (await zipOf({ 'a.xml': PASSING })).subarray(0, 60);
    expect((await readArtifact('ci', bytes, ANY_FILE, false)).problems).toEqual([
      expect.stringContaining('`ci` could not be unpacked'),
    ]);
  });

  test("is read even where an entry's name leads out of the folder, since nothing is written", async () => {
    const bytes = Buffer.from(
      (await zipOf({ 'xx/a.xml': PASSING })).toString('latin1').replaceAll('xx/', '../'),
      'latin1',
    );
    expect((await readArtifact('ci', bytes, ANY_FILE, false)).tests).toHaveLength(1);
  });
});
