import { readNumbers } from '../../../src/analysis/policy/criterion-numbers.ts';

test.each([
  ['2', [2], ''],
  ['#2: seen live', [2], 'seen live'],
  ['1,3 later', [1, 3], 'later'],
  ['3, 1, 3, as agreed', [3, 1], 'as agreed'],
  ['2 404s are fine here', [2], '404s are fine here'],
  ['ALL done', [1, 2, 3], 'done'],
])('%j names %j', (text, numbers, why) => expect(readNumbers(text, 3)).toEqual({ numbers, why }));

test.each(['', 'two', '0', '4', '1,4', '1 2', '1.5', '1, 2x', '1-2', 'allow'])('%j names no criteria', (text) => {
  expect(readNumbers(text, 3)).toBeNull();
});
