import { Memo } from '../../../src/adapters/github/memo.ts';

const load = (value) => async () => value;

test('the least recently used key goes when the memo is full', async () => {
  const memo = new Memo(3600, 2);
  for (const key of ['a', 'b', 'a', 'c']) await memo.get(key, load('first'));
  expect(await memo.get('a', load('second'))).toBe('first');
  expect(await memo.get('b', load('second'))).toBe('second');
});

test('a value is loaded again once it has expired', async () => {
  const memo = new Memo(0);
  await memo.get('a', load('first'));
  expect(await memo.get('a', load('second'))).toBe('second');
});

test('a failure is not kept', async () => {
  const memo = new Memo(3600);
  await expect(memo.get('a', () => Promise.reject(new Error('Down')))).rejects.toThrow('Down');
  expect(await memo.get('a', load('second'))).toBe('second');
});
