import fc from 'fast-check';
import { quantitiesOf } from '../../../src/analysis/criterion/quantities.ts';
import { clausesOf } from '../../../src/analysis/criterion/split.ts';

const read = (text) =>
  quantitiesOf(text).map(({ bound, amount, unit, form }) =>
    [bound, amount, unit?.name ?? form].filter(Boolean).join(' '),
  );

test.each([
  ['A stay of 3 nights or more pays 20%', ['>= 3 number', '20 percent']],
  ['At least 5,000 points buy €2.50', ['>= 5000 number', '2.5 whole units of money']],
  ['The 5th attempt gets a 423 for fifteen minutes', ['5 ordinal', '423 status', '15 minutes']],
  ['Any time up to and including 2 pm', ['<= 14 clock']],
  ['Vouchers older than a week lapse', ['> 1 weeks']],
  ['See Article 17, as in #808 and "error 42" (e.g. 30 days)', []],
])('"%s" asks for %j', (text, expected) => {
  expect(read(text)).toEqual(expected);
});

test("a scenario's plain numbers are samples, and its bounds are not", () => {
  const found = quantitiesOf('Given 100 runs, when more than 20 fail, then 80 are kept');
  expect(found.map(({ maybeSample = false }) => maybeSample)).toEqual([true, false, true]);
});

test.each([
  ['Refunds and notifies', ['Refunds', 'notifies']],
  ['It shows the name and the date', ['It shows the name and the date']],
  ['When it fails, it is kept and the desk is told', ['When it fails', 'it is kept', 'the desk is told']],
  ['It says "Wait, and then retry"', ['It says "Wait, and then retry"']],
])('"%s" has the clauses %j', (text, expected) => {
  expect(clausesOf(text).map((clause) => clause.text)).toEqual(expected);
});

test('any wording gives finite amounts, and clauses that are parts of it', () => {
  const word = fc.constantFrom(
    'and',
    'when',
    ',',
    'the',
    'is',
    '$',
    '5',
    '1,000',
    '2.5',
    '14:00',
    '%',
    'days',
    '"',
    'over',
  );
  const holds = (words) => {
    const text = words.join(' ');
    expect(quantitiesOf(text).every(({ amount }) => Number.isFinite(amount) && amount > 0)).toBe(true);
    expect(clausesOf(text).every((clause) => text.includes(clause.text))).toBe(true);
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 20 }), holds), { seed: 13 });
});
