import fc from 'fast-check';
import { withoutComments } from '../../../src/analysis/text/comments.ts';

const squeezed = (lines) => lines.join('\n').replace(/\s+/g, ' ').trim();
const range = (...[line, character, endLine, endCharacter]) => ({
  start: { line, character },
  end: { line: endLine, character: endCharacter },
});

test('only what the parser calls a comment is taken out', () => {
  const lines = ['a(/* x */ "// y"); /* one', 'two', 'three */ b(); // z'];
  const comments = [range(0, 2, 0, 9), range(0, 19, 2, 8), range(2, 14, 2, 18)];
  expect(withoutComments({ path: 'a.ts', lines, comments })).toEqual(['a( "// y"); ', '', ' b(); ']);
});

test.each([
  ['a.zig', 'run(); // why\n/* one\ntwo */ stop();', 'run(); stop();'],
  ['a.zig', 'get("https://a.example /* # "); // why', 'get("https://a.example /* # ");'],
  ['a.hs', 'total = 1 -- why', 'total = 1'],
  ['a.ini', '; why\n#why\nport = 1 # why', 'port = 1'],
  ['Makefile', 'all:\n\tcc --fast src/*.c # why', 'all: cc --fast src/*.c'],
  ['a.css', '#cart { color: #fff } /* why */', '#cart { color: #fff }'],
  ['a.html', '<p>Hi</p><!-- why\nnot -->', '<p>Hi</p>'],
  ['a.md', '# Cart -- a list\n<!-- why -->', '# Cart -- a list'],
])('without a parser, the code of %s with %j is %j', (path, text, code) => {
  expect(squeezed(withoutComments({ path, lines: text.split('\n'), comments: null }))).toBe(code);
});

test('every line keeps its number, whatever the text', () => {
  const line = fc.string({ unit: fc.constantFrom('/', '*', '"', '#', '\\', 'a', ' ', '<!--', '-->') });
  fc.assert(
    fc.property(fc.constantFrom('a.md', 'a.css', 'a'), fc.array(line), (path, lines) => {
      expect(withoutComments({ path, lines, comments: null })).toHaveLength(lines.length);
    }),
    { seed: 1 },
  );
});
