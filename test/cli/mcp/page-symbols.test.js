import fc from 'fast-check';
import { pageSymbols } from '../../../src/cli/mcp/page-symbols.ts';
import { PAGE_SIZE } from '../../../src/cli/mcp/paging.ts';

let count = 0;
const symbol = (size, children = []) => ({ name: `s${count++}`, docstring: 'x'.repeat(size), children });
const paths = (symbols, above = '') =>
  symbols.flatMap(({ name, children }) => [above + name, ...paths(children, `${above}${name}.`)]);

function allPages(symbols) {
  const pages = [pageSymbols(symbols)];
  while (pages.at(-1).next_cursor) pages.push(pageSymbols(symbols, undefined, pages.at(-1).next_cursor));
  return pages.map((page) => page.symbols);
}

test('the pages of any tree hold every symbol in order, under its parents, and stay small', () => {
  const level = (children) => fc.array(fc.tuple(fc.nat(4000), children), { maxLength: 8 });
  const build = (shapes) => shapes.map(([size, children]) => symbol(size, build(children)));
  const property = fc.property(level(level(level(fc.constant([])))), (shapes) => {
    const tree = build(shapes);
    const pages = allPages(tree);
    expect([...new Set(pages.flatMap((page) => paths(page)))]).toEqual(paths(tree));
    for (const page of pages) expect(JSON.stringify(page).length).toBeLessThan(PAGE_SIZE * 1.25);
  });
  fc.assert(property, { seed: 6, numRuns: 50 });
});

test('a class that fits on a page is not split', () => {
  const classes = [0, 1].map(() => symbol(0, [symbol(PAGE_SIZE * 0.3), symbol(PAGE_SIZE * 0.3)]));
  expect(allPages(classes)).toEqual(classes.map((each) => [each]));
});

test('a cursor is refused once the file has changed', () => {
  const tree = [symbol(PAGE_SIZE), symbol(PAGE_SIZE)];
  const { next_cursor } = pageSymbols(tree);
  expect(() => pageSymbols([symbol(1), ...tree], undefined, next_cursor)).toThrow('Call again without a cursor');
});
