import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import fc from 'fast-check';
import { adfComment, wikiComment } from '../../../src/report/jira/comment.ts';
import { plainText } from '../../fakes/jira/text.js';
import { sampleReport } from './sample-report.js';

const schema = createRequire(import.meta.url)('@atlaskit/adf-schema/dist/json-schema/v1/full.json');
const validate = new Ajv({ strict: false }).compile(schema);
const schemaErrors = (doc) => (validate(doc) ? [] : validate.errors);
const lacking = (text) => sampleReport({ lacking: [{ number: 1, text, status: 'partial' }] });

test('the comment gives the grade, each repair, each pull request and what is still open', () => {
  expect(plainText(adfComment(sampleReport())).split('\n')).toEqual([
    'Ticket quality: 81 of 100 · 2 criteria · 1 finding',
    'Criterion 2: "fast" has no number to check against. Give a limit.',
    'Pull request | State | Evidence for | Score | Commit',
    'acme/shop#12 | open | 1 of 2 criteria | 50 | a1b2c3d',
    'Still open',
    'Criterion 2: Checkout is fast (no evidence)',
  ]);
  expect(wikiComment(sampleReport())).toContain('|[acme/shop\\#12|https://github.com/acme/shop/pull/12]|open|');
});

test('the schema check rejects an empty text node', () => {
  const doc = { type: 'doc', version: 1, content: [{ type: 'paragraph', content: [{ type: 'text', text: '' }] }] };
  expect(schemaErrors(doc)).not.toEqual([]);
});

test('a report with no findings and no pull requests is one valid line', () => {
  const report = sampleReport({ pulls: [], lacking: [] });
  report.grade = { ...report.grade, quality_score: 100, issues: [], recommendations: [] };
  expect(schemaErrors(adfComment(report))).toEqual([]);
  expect(wikiComment(report)).toBe('*Ticket quality: 100 of 100* · 2 criteria · no findings');
});

test('any text gives valid ADF, and reads the same in ADF and wiki markup', () => {
  const piece = fc.constantFrom(
    ...'*_-+^~?{}[]|!#\\&<>:()@ \n',
    '{code}',
    '[~admin]',
    '&#42;',
    'h1. ',
    'é',
    '😀',
    'word',
    'https://x.test',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const report = lacking(pieces.join(''));
      expect(schemaErrors(adfComment(report))).toEqual([]);
      expect(plainText(wikiComment(report))).toBe(plainText(adfComment(report)));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('a mention, a macro, an image and a link in a criterion stay text in wiki markup', () => {
  const line = wikiComment(lacking('[~admin] {html}<b>{html} !a.png! [x|https://x.test] (x)\nh1. big'))
    .split('\n')
    .at(-1);
  expect(line).toBe(
    String.raw`* *Criterion 1:* \[\~admin\] \{html\}&#60;b>\{html\} \!a.png\! \[x&#124;https&#58;//x.test\] &#40;x) h1. big (partly there)`,
  );
});

test.each([adfComment, wikiComment])('a report past the size limit is shortened, and says so', (write) => {
  const many = Array.from({ length: 200 }, (_, index) => ({
    number: index + 1,
    text: '[é] '.repeat(500),
    status: 'missing',
  }));
  const body = write(sampleReport({ lacking: many }));
  expect(JSON.stringify(body).length).toBeLessThanOrEqual(32_767);
  const text = plainText(body);
  const shown = text.match(/\(no evidence\)/g).length;
  expect(shown).toBeGreaterThan(20);
  expect(text).toContain(`Shortened to fit Jira's size limit: ${200 - shown} rows are left out.`);
  expect(text).toContain('acme/shop#12');
});

test("a model's proposal follows the findings", () => {
  const report = sampleReport();
  report.grade = {
    ...report.grade,
    recommendations: [...report.grade.recommendations, 'Criterion 2: The model proposes "A"'],
  };
  expect(plainText(adfComment(report)).split('\n')[2]).toBe('Criterion 2: The model proposes "A"');
});
