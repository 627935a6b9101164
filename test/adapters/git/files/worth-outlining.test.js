import { worthOutlining } from '../../../../src/adapters/git/files/worth-outlining.ts';

const pair = (path, base, head) => ({ base: { path, size: base }, head: { path, size: head } });
const kept = (pairs) => worthOutlining(pairs).map(({ head }) => head.path);

test('a data file that is large on either side is not outlined, and a source file always is', () => {
  const pairs = [
    pair('a.json', 10, 300_000),
    pair('b.yml', 300_000, 10),
    pair('c.yml', 10, 10),
    pair('d.ts', 1e6, 1e6),
  ];
  expect(kept(pairs)).toEqual(['d.ts', 'c.yml']);
});

test('among many data files, the small ones are outlined and the total is bounded', () => {
  const translations = Array.from({ length: 100 }, (_, index) => pair(`${index}.json`, 50_000, 50_000));
  const paths = kept([...translations, pair('package.json', 900, 900)]);
  expect([paths[0], paths.length]).toEqual(['package.json', 10]);
});
