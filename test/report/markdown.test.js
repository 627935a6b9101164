import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { GITHUB_LIMIT, renderMarkdown } from '../../src/report/markdown.ts';
import { createScreen } from '../../src/report/screen.ts';
import { renderVerification } from '../../src/report/terminal.ts';

/** A result with this text wherever a ticket, code, a person or a model has a say. */
function recordWith(text, rows = 2) {
  const evidence = [
    { path: text, symbol: text, role: 'code', side: 'head', start_line: 1, end_line: 2, excerpt: [text] },
  ];
  const criteria = Array.from({ length: rows }, (_, index) => ({
    number: index + 1,
    text,
    origin: 'stated',
    status: 'evidenced',
    reason: text,
    flaw: { kind: 'value', path: text, line: 1 },
    strength: 'tested',
    tested: true,
    tests: [{ name: text, path: text, result: 'passed' }],
    evidence,
  }));
  const ticket = {
    key: 'SHOP-1',
    title: text,
    criteria,
    url: null,
    linked_by: 'title',
    partial: false,
    other_prs: [],
    error: null,
  };
  const lists = {
    recommendations: [text],
    unexplained: [{ path: text, symbol: text }],
    unread: [{ path: text, cause: text }],
    changes: [],
  };
  const verification_result = { compliance_score: 100, confidence: 0.9, tickets: [ticket], ...lists };
  return {
    commit_sha: 'a'.repeat(40),
    base_sha: 'b'.repeat(40),
    last_analyzed: '2026-01-15T10:30:00Z',
    cached: false,
    verification_result,
  };
}

const HOME = 'https://github.example/acme/shop';
const render = (record, notices = []) =>
  renderMarkdown({ record, notices, repositoryUrl: HOME, withheld: new Map(), since: null });
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const parse = (markdown) =>
  nodesOf(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));

const hostile = fc
  .array(
    fc.constantFrom(
      ...'|`\\*_[]()<>!#&~-\n '.split(''),
      '``',
      '@maya',
      '#12',
      'GH-1',
      '<img src=x>',
      '<!--',
      '- [ ] ',
      '1. ',
      '&#64;a',
      'https://evil.example',
      'www.evil.example',
      'a@evil.example',
      '\u001B[2J',
      '\u202E',
      'word',
    ),
    { minLength: 1, maxLength: 10 },
  )
  .map((pieces) => pieces.join(''));

test('hostile text stays text on GitHub: no markup, link, mention or backlink, and the table keeps its shape', () => {
  const holds = (text) => {
    const nodes = parse(render(recordWith(text), [text]));
    const ofType = (...types) => nodes.filter(({ type }) => types.includes(type));
    expect(ofType('image', 'heading', 'code', 'blockquote', 'delete', 'emphasis', 'thematicBreak')).toEqual([]);
    expect(ofType('tableRow').map(({ children }) => children.length)).toEqual([3, 3, 3]);
    expect(ofType('listItem').map(({ checked }) => checked)).toEqual([null, null]);
    for (const { url } of ofType('link')) expect(url.startsWith(`${HOME}/blob/`)).toBe(true);
    for (const { value } of ofType('html')) expect(value).toMatch(/^<\/?(sub|details)>(<summary>[\w ]+<\/summary>)?$/);
    for (const { value } of ofType('text')) expect(value).not.toMatch(/[@#]\w|GH-\d/);
  };
  fc.assert(fc.property(hostile, holds), { seed: 1, numRuns: 400 });
});

test('hostile text sends the terminal no control character', () => {
  const holds = (text) =>
    !/[\p{Cc}\u202E]/u.test(renderVerification(recordWith(text), [text], createScreen(80, false)).replaceAll('\n', ''));
  fc.assert(fc.property(hostile, holds), { seed: 1 });
});

test.each([60, 5000])("a report of %i long rows is shortened to GitHub's limit in bytes, and says so", (rows) => {
  const markdown = render(recordWith('€'.repeat(500), rows));
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(GITHUB_LIMIT);
  expect(markdown).toContain('was shortened');
});

test('a link encodes a path with spaces and non-ASCII letters', () => {
  expect(render(recordWith('src/größe (neu).ts'))).toContain('/src/gr%C3%B6%C3%9Fe%20%28neu%29.ts#L1-L2)');
});

test('a changed condition keeps its pipes, with no backslash', () => {
  const record = recordWith('Text');
  const edit = { path: 'a.ts', symbol: '', kind: 'condition', line: 1, before: 'a && b', after: 'a || b' };
  record.verification_result.unexplained = [edit];
  const report = { record, repositoryUrl: null, withheld: new Map(), notices: [], since: null };
  expect(renderMarkdown(report)).toContain('`a && b` → `a || b`');
});
