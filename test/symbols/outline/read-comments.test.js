import { cleanUp, openService, textAt } from '../support.js';

const service = openService();
afterAll(cleanUp);

test.each([
  ['a.ts', 'run(); // why\n/* one\ntwo */ stop();', ['// why', '/* one\ntwo */']],
  ['a.ts', "get('https://a.example/*', /\\/*/); // why\n`a note`;", ['// why', '`a note`;']],
  ['a.tsx', "const a = <p>It's // text {/* why */}</p>;", ['/* why */']],
  ['a.go', 'package a\nvar query = `a\n// b` // why', ['// why']],
  ['a.py', 'def f():\n    """Why.\n    More."""\n    return "#1"  # why', ['"""Why.\n    More."""', '# why']],
  ['a.py', 'sql = """\nselect 1\n"""\n"a", run()', []],
  ['a.sh', 'echo $# "a # b" # why', ['# why']],
  ['a.rb', '=begin\nwhy\n=end\nrun', ['=begin\nwhy\n=end']],
  ['a.rs', "/** a /* b */ c */ fn f<'a>() {}", ['/** a /* b */ c */']],
  ['a.kt', 'val a = 1 // why\n/* not */', ['// why', '/* not */']],
  ['a.php', '<p><!-- why --></p><?php run(); # not', ['<!-- why -->', '# not']],
  [
    'a.vue',
    '<!-- a -->\n<i accept="image/*"/><script>// b\n</script><style> /* c */</style>',
    ['<!-- a -->', '// b', '/* c */'],
  ],
  ['a.ex', '@doc "Why."\n@limit 1 # not', ['@doc "Why."', '# not']],
  ['a.sql', "select '--' /* why */; -- not", ['/* why */', '-- not']],
  ['a.yml', 'url: a#b # why\nrun: |\n  # not\n  make', ['# why', '# not']],
  ['a.graphql', '"Why." scalar Day', ['"Why."']],
  ['Makefile', 'all:\n\t@# why\n\tcc\n', ['# why']],
])('the comments of %s with %j are %j', async (path, text, wanted) => {
  const { comments } = await service.read(path, text);
  expect(comments.map((range) => textAt(text, range))).toEqual(wanted);
});
