import fc from 'fast-check';
import { withoutComments } from '../../../src/analysis/text/comments.ts';

const codeOf = (path, text) => withoutComments(path, text.split('\n')).join('\n').replace(/\s+/g, ' ').trim();

test.each([
  ['a.ts', 'run(); // why\n/* one\ntwo */ stop();', 'run(); stop();'],
  ['a.ts', "get('https://a.example/*'); // why", "get('https://a.example/*');"],
  ['a.go', 'query := `a\n// b`', 'query := `a // b`'],
  ['a.py', 'def f():\n    """Why.\n    More."""\n    return "#1"  # why', 'def f(): return "#1"'],
  ['a.py', 'sql = """\nselect 1\n"""', 'sql = """ select 1 """'],
  ['a.sh', 'echo ${#list} # why', 'echo ${#list}'],
  ['a.rb', '=begin\nwhy\n=end\nrun', 'run'],
  ['a.sql', 'select 1 -- why', 'select 1'],
  ['a.html', '<p>Hi</p><!-- why\nnot -->', '<p>Hi</p>'],
  ['a.unknown', 'run # why\n// why', 'run'],
])('in %s, the code of %j is %j', (path, text, code) => {
  expect(codeOf(path, text)).toBe(code);
});

test('every line keeps its number, whatever the text', () => {
  const line = fc.string({ unit: fc.constantFrom('/', '*', '"', "'", '`', '#', '\\', 'a', ' ', '<!--', '-->', '"""') });
  fc.assert(
    fc.property(fc.constantFrom('a.ts', 'a.py', 'a.php', 'a'), fc.array(line), (path, lines) => {
      expect(withoutComments(path, lines)).toHaveLength(lines.length);
    }),
    { seed: 1 },
  );
});
