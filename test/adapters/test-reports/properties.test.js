import fc from 'fast-check';
import { REPORT_FORMATS } from '../../../src/adapters/test-reports/formats/all.ts';
import { escaped, read } from './support.js';

const RUNS = { seed: 15, numRuns: 30 };

const word = fc.string({ unit: fc.constantFrom(...'abcXYZ09é漢<>&"\' _'), minLength: 1, maxLength: 12 });
const tests = fc.array(
  fc.record(
    { name: word, group: word, result: fc.constantFrom('passed', 'failed', 'skipped') },
    { noNullPrototype: true },
  ),
  { minLength: 1, maxLength: 8 },
);
const lines = fc.uniqueArray(fc.tuple(fc.integer({ min: 1, max: 500 }), fc.nat(2)), { selector: ([line]) => line });
const files = fc
  .array(lines, { minLength: 1, maxLength: 4 })
  .map((all) => all.map((hits, at) => [`src/é ${at}.x`, hits]));

const each = (items, text) => items.map(text).join('');
const CHILD = { passed: '', failed: '<failure/>', skipped: '<skipped/>' };
const OUTCOME = { passed: 'Passed', failed: 'Failed', skipped: 'NotExecuted' };
const numbers = (hits, ran) => hits.filter(([, count]) => count > 0 === ran).map(([line]) => line);

const TEST_WRITERS = {
  'JUnit XML': (all) =>
    `<testsuite>${each(all, ({ name, group, result }) => `<testcase classname="${escaped(group)}" name="${escaped(name)}">${CHILD[result]}</testcase>`)}</testsuite>`,
  TRX: (all) =>
    `<TestRun><Results>${each(all, ({ result }, id) => `<UnitTestResult testId="${id}" outcome="${OUTCOME[result]}"/>`)}</Results>
    ${each(all, ({ name, group }, id) => `<UnitTest id="${id}"><TestMethod className="${escaped(group)}" name="${escaped(name)}"/></UnitTest>`)}</TestRun>`,
  'go test -json': (all) =>
    each(
      all,
      ({ name, group, result }) => `${JSON.stringify({ Action: result.slice(0, 4), Package: group, Test: name })}\n`,
    ) + each(all, ({ group }) => `${JSON.stringify({ Action: 'pass', Package: group })}\n`),
};

const COVERAGE_WRITERS = {
  LCOV: (all) => each(all, ([path, hits]) => `SF:${path}\n${each(hits, (hit) => `DA:${hit}\n`)}end_of_record\n`),
  Cobertura: (all) =>
    `<coverage>${each(all, ([path, hits]) => `<class filename="${path}">${each(hits, ([line, count]) => `<line number="${line}" hits="${count}"/>`)}</class>`)}</coverage>`,
  JaCoCo: (all) =>
    `<report><package name="src">${each(all, ([path, hits]) => `<sourcefile name="${path.slice(4)}">${each(hits, ([line, count]) => `<line nr="${line}" ci="${count}"/>`)}</sourcefile>`)}</package></report>`,
  'Go coverage profile': (all) =>
    `mode: count\n${each(all, ([path, hits]) => `${path}:1.1,1.2 0 0\n${each(hits, ([line, count]) => `${path}:${line}.1,${line}.9 1 ${count}\n`)}`)}`,
  'coverage.py JSON': (all) =>
    JSON.stringify({
      files: Object.fromEntries(
        all.map(([path, hits]) => [path, { executed_lines: numbers(hits, true), missing_lines: numbers(hits, false) }]),
      ),
    }),
};

const sorted = (list) => list.toSorted((a, b) => a - b);
const coverageOf = (all) =>
  all.map(([path, hits]) => ({ path, ran: sorted(numbers(hits, true)), missed: sorted(numbers(hits, false)) }));

const FORMATS = [
  ...Object.entries(TEST_WRITERS).map(([name, write]) => [name, tests, write, (all) => ({ tests: all })]),
  ...Object.entries(COVERAGE_WRITERS).map(([name, write]) => [
    name,
    files,
    write,
    (all) => ({ coverage: coverageOf(all) }),
  ]),
];

const SAVED = [
  (text) => text,
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
];

test('every format has its properties here', () => {
  expect(FORMATS.map(([name]) => name)).toEqual(REPORT_FORMATS.map(({ name }) => name));
});

describe.each(FORMATS)('%s', (name, content, write, expected) => {
  test('reads back what was written, however it is saved and in whatever pieces it arrives', () =>
    fc.assert(
      fc.asyncProperty(
        content,
        fc.constantFrom(...SAVED),
        fc.integer({ min: 7, max: 300 }),
        async (all, save, size) => {
          expect(await read(save(write(all)), size)).toMatchObject({ ...expected(all), problems: [] });
        },
      ),
      RUNS,
    ));

  test('gives results or one problem, never both and never an error, once bytes are changed', () =>
    fc.assert(
      fc.asyncProperty(content, fc.nat(), fc.string({ maxLength: 4 }), async (all, at, noise) => {
        const text = write(all);
        const cut = at % text.length;
        const { tests, coverage, problems } = await read(text.slice(0, cut) + noise + text.slice(cut + 2));
        expect(problems).toHaveLength(tests.length + coverage.length > 0 ? 0 : 1);
      }),
      RUNS,
    ));

  // Nothing marks the end of a Go profile, or of the last of several records or packages.
  if (['Go coverage profile', 'LCOV', 'go test -json'].includes(name)) return;
  test('is refused wherever it is cut', () =>
    fc.assert(
      fc.asyncProperty(content, fc.nat(), async (all, at) => {
        const text = write(all);
        const results = await read(text.slice(0, at % (text.length - 1)));
        expect(results).toEqual({ tests: [], coverage: [], problems: [expect.stringMatching(/^`report` is /)] });
      }),
      RUNS,
    ));
});
