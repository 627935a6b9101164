import { useGitHub } from './setting.js';

const t = useGitHub();

test("a file's exact bytes come from the default branch", async () => {
  const bytes = Buffer.from('\ufeffmode: enforce\r\n'.repeat(9), 'utf16le');
  t.repo.commit({ '.github/a b#ü?{x}:y.yml': bytes, empty: '' });
  t.repo.commit({ 'only-there': 'x' }, { branch: 'other' });
  expect(bytes.equals(await t.api.defaultBranchFile('.github/a b#ü?{x}:y.yml'))).toBe(true);
  expect(await t.api.defaultBranchFile('empty')).toHaveLength(0);
  expect(await t.api.defaultBranchFile('only-there')).toBeNull();
  expect(await t.api.defaultBranchFile('.github')).toBeNull();
});

test('a file that is too large to be sent is not taken for an empty one', async () => {
  t.repo.commit({ big: Buffer.alloc(1024 * 1024 + 1) });
  await expect(t.api.defaultBranchFile('big')).rejects.toThrow('over 1 MB');
});

test('a comparison gives the merge base and the messages without merges', async () => {
  const start = t.repo.commit({}, { branch: 'release/1.x#2' });
  const message = 'First\n\nBody';
  const pull = t.repo.openPull({ base: 'release/1.x#2', message, files: { a: 'a' } });
  const moved = t.repo.commit({ b: 'b' }, { branch: pull.base });
  expect(await t.api.compare(pull.base, pull.headSha)).toEqual({ mergeBase: start, messages: [message], paths: ['a'] });
  pull.updateBranch();
  pull.push({ c: 'c' }, { message: 'Second' });
  expect(await t.api.compare(pull.base, pull.headSha)).toEqual({
    mergeBase: moved,
    messages: [message, 'Second'],
    paths: ['a', 'c'],
  });
});

test('a ref contains itself and its ancestors, and nothing else', async () => {
  const start = t.repo.tip();
  const aside = t.repo.commit({ a: 'a' }, { branch: 'aside' });
  expect(await t.api.contains('main', aside)).toBe(false);
  const tip = t.repo.commit({ b: 'b' });
  const answers = await Promise.all([start, tip, aside, 'f'.repeat(40)].map((sha) => t.api.contains('main', sha)));
  expect(answers).toEqual([true, true, false, false]);
});

test.each([
  ['admin', true],
  ['maintain', true],
  ['write', true],
  ['triage', false],
  ['read', false],
  ['none', false],
])('whether the role %s may write is %s', async (role, expected) => {
  t.repo.collaborators.maya = role;
  expect(await t.api.canWrite('maya')).toBe(expected);
});

test('a name that would reach another route is refused without a request', async () => {
  const attempts = [
    t.client.repository('acme/..').info(),
    t.client.repository('acme/shop/pulls', 1).pull(1),
    t.api.defaultBranchFile('../pulls'),
    t.api.compare('../..', t.repo.tip()),
  ];
  await Promise.all(attempts.map((attempt) => expect(attempt).rejects.toMatchObject({ kind: 'not-found' })));
  expect(t.fake.requests).toEqual([]);
});
