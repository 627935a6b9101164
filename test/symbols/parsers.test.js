import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { fromRows, toRows } from '../../src/symbols/cache/rows.ts';
import { docComment } from '../../src/symbols/doc-comment.ts';
import { readRange, readSymbols } from '../../src/symbols/lsp/read-reply.ts';
import { markdownBlocks } from '../../src/symbols/outline/markdown-blocks.ts';
import { documentOf } from '../../src/symbols/positions.ts';
import { flatten, nest } from '../../src/symbols/tree.ts';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 6, numRuns: 500 });
const characters = fc.array(fc.constantFrom('a', ' ', 'é', '中', '🛒'), { maxLength: 8 });

test('a column in any encoding becomes the same UTF-16 column', () => {
  holds(characters, characters, (before, after) => {
    const lead = before.join('');
    const source = documentOf(`🛒\n${lead}${after.join('')}\n`);
    const columns = { 'utf-8': Buffer.byteLength(lead), 'utf-16': lead.length, 'utf-32': before.length };
    for (const [encoding, character] of Object.entries(columns)) {
      const position = { line: 1, character };
      expect(readRange({ start: position, end: position }, { source, encoding }).end.character).toBe(lead.length);
    }
  });
});

test('any reply is either refused in words or placed within the file', () => {
  const source = documentOf('def a():\n  pass\n');
  const often = (arbitrary) => fc.oneof({ arbitrary, weight: 12 }, fc.jsonValue({ maxDepth: 1 }));
  const position = often(fc.record({ line: often(fc.nat(3)), character: often(fc.nat(30)) }));
  const range = often(fc.record({ start: position, end: position }));
  const symbol = fc.record({ name: often(fc.string()), kind: often(fc.nat(40)), range, selectionRange: range });
  let accepted = 0;
  holds(often(fc.array(often(symbol), { maxLength: 2 })), (reply) => {
    let symbols = [];
    try {
      symbols = readSymbols(reply, { source, encoding: 'utf-16' });
    } catch (error) {
      expect(error.name).toBe('Error');
    }
    accepted += symbols.length;
    for (const { start, end } of symbols.flatMap((each) => [each.range, each.selection_range]))
      for (const place of [start, end]) expect(source.positionAt(source.offsetAt(place))).toEqual(place);
  });
  expect(accepted).toBeGreaterThan(0);
});

describe('any tree', () => {
  const { shapes } = fc.letrec((tie) => ({
    shapes: fc.array(fc.oneof({ maxDepth: 3 }, fc.constant([]), tie('shapes')), { maxLength: 3 }),
  }));
  const trees = fc.tuple(shapes, fc.string({ unit: 'binary' })).map(([top, name]) => {
    let line = 0;
    const build = (shape) => {
      const start = { line: line++, character: 0 };
      const children = shape.map(build);
      const range = { start, end: { line: line++, character: 1 } };
      return { name, kind: 'class', detail: null, docstring: name, range, selection_range: range, children };
    };
    return top.map(build);
  });

  test("comes back from the cache's rows", () => {
    holds(trees, (tree) => void expect(fromRows(JSON.parse(JSON.stringify(toRows(tree))))).toEqual(tree));
  });

  test('is rebuilt from its ranges alone', () => {
    holds(trees, (tree) => void expect(nest(flatten(tree).reverse())).toEqual(tree));
  });
});

test('a comment in any style gives back its words', () => {
  const lines = fc.array(fc.stringMatching(/^[a-z]{1,5}( [a-z.]{1,5}){0,2}$/), { minLength: 1, maxLength: 4 });
  const styles = fc.constantFrom(
    (words) => words.map((line) => `// ${line}`),
    (words) => words.map((line) => `/// ${line}`),
    (words) => ['/**', ...words.map((line) => ` * ${line}`), ' */'],
  );
  holds(lines, styles, fc.nat(4), (words, style, indent) => {
    const text = ['other(); // not this', ...style(words), 'f()'].map((line) => ' '.repeat(indent) + line);
    const start = { line: text.length - 1, character: indent };
    expect(docComment(documentOf(text.join('\n')), start, ['//', '/*'])).toBe(words.join('\n'));
  });
});

test("Markdown's top-level headings are those that a CommonMark parser finds", () => {
  const line = fc.constantFrom(
    ...['# a', '## b ##', '####### c', '#d', '   # e', '    # f', 'text', '', '', '===', '---', '***'],
    ...['```', '```js', '````', '~~~', '<!--', '-->', '<!-- g -->', '> quote\n', '- item\n\nafter'],
  );
  holds(fc.array(line, { maxLength: 12 }), (lines) => {
    // Front matter, which CommonMark does not know, can only start on the first line.
    const text = `\n${lines.join('\n')}`;
    const wanted = fromMarkdown(text).children.filter(({ type }) => type === 'heading');
    const found = markdownBlocks(documentOf(text)).filter(({ level }) => level > 0);
    expect(found.map(({ level, first }) => [level, first + 1])).toEqual(
      wanted.map(({ depth, position }) => [depth, position.start.line]),
    );
  });
});
