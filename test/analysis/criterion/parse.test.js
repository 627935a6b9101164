import { wordingOf } from '../../../src/analysis/criterion/clauses.ts';
import { isForeign } from '../../../src/analysis/criterion/language.ts';
import { filesNamed, subjectOf } from '../../../src/analysis/criterion/named.ts';
import { isTelling, queryOf } from '../../../src/analysis/criterion/query.ts';

const telling = (text) =>
  queryOf(text)
    .filter(isTelling)
    .map((wanted) => wanted.text);

test('a label is dropped from the wording, and code is marked again', () => {
  expect(wordingOf({ text: 'AC2: Call id on the idle queue', code: ['id'] })).toBe('Call `id` on the idle queue');
  expect(wordingOf({ text: 'node20.1 is the oldest version', code: [] })).toBe('node20.1 is the oldest version');
});

test('flags, identifiers and numbers are looked for whole, and examples count less', () => {
  expect(telling('`--dry-run` skips 3 uploads (e.g. photos)')).toEqual(['--dry-run', 'dry', 'skips', '3', 'uploads']);
});

test.each([
  ['The limit is set in `config/app.yml`', ['config/app.yml']],
  ['Create scripts/seed.sh', ['scripts/seed.sh']],
  ['The result is saved to report.json', []],
  ['It runs on Node.js', []],
])('the files to change in "%s" are %j', (text, files) => {
  expect(filesNamed(text)).toEqual(files);
});

test.each([
  ['The `Cart.total()` method rounds down', 'total'],
  ['parse_date must accept a time zone', 'parse_date'],
  ['The cart shows `total`', null],
])('the subject of "%s" is %s', (text, subject) => {
  expect(subjectOf(text)).toBe(subject);
});

test.each([
  ['Abgelaufene Gutscheine werden abgelehnt', true],
  ['Les coupons expirés sont refusés', true],
  ['El cliente puede canjear un vale', true],
  ['期限切れのクーポンは拒否される', true],
  ['Просроченные купоны отклоняются', true],
  ['The café menu is sorted', false],
  ['Show “Größe” in the header', false],
  ['Export CSV', false],
])('"%s" is foreign: %s', (text, foreign) => {
  expect(isForeign(text)).toBe(foreign);
});
