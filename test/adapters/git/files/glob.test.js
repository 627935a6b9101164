import fc from 'fast-check';
import { matchesGlob } from '../../../../src/adapters/git/files/glob.ts';
import { createRepository, removeRepositories } from '../../../support/git-repository.js';

afterAll(removeRepositories);

test('globs match the paths that git gives their attributes to', () => {
  const joined = (part) => fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('/'));
  const part = fc.constantFrom('a', 'ab', '*', '**', 'a*', '*b', '?', '[a-b]', '[!a]*', '\\a', '*a*b');
  const globs = fc.sample(joined(part), { seed: 3, numRuns: 150 });
  const paths = [...new Set(fc.sample(joined(fc.constantFrom('a', 'b', 'ab', 'cab')), { seed: 4, numRuns: 60 }))];
  const repo = createRepository({ '.gitattributes': globs.map((glob, n) => `/${glob} g${n}\n`).join('') });
  const ours = paths.flatMap((path) => globs.flatMap((g, n) => (matchesGlob(g, path) ? `${path}: g${n}: set` : [])));
  const gits = repo.git('check-attr', '--all', '--', ...paths).split('\n');
  expect(ours.sort()).toEqual(gits.sort());
});

test('a pattern that would blow up a regular expression is answered', () => {
  expect(matchesGlob(`${'**/'.repeat(40)}${'*a'.repeat(40)}b`, `${'a/'.repeat(60)}${'a'.repeat(200)}`)).toBe(false);
});
