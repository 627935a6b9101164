import { readReports } from '../../../src/adapters/test-reports/read-reports.ts';
import { locate } from '../../../src/analysis/locate/locate.ts';
import { testFactsOf } from '../../../src/analysis/tests/test-facts.ts';
import { ANY_FILE, fileOf } from '../../adapters/test-reports/support.js';
import { useGatheredChanges } from '../code/support.js';

const FILES = {
  'web/test/cart.test.js': `describe('Cart', () => {
  it('adds', () => expect(add()).toBe(1));
  it.each([1, 2])('takes %i items', (count) => expect(take(count)).toBe(1));
  it('takes no items', () => expect(take()).toBe(0));
  it.todo('empties');
});
`,
  'api/test/cart.test.js': "describe('Cart', () => {\n  it('clears', () => expect(clear()).toBe(1));\n});\n",
  'tests/test_cart.py': 'class TestCart:\n    def test_total(self):\n        assert total() == 1\n',
  'tests/old/test_cart.py': '',
  'cart/cart_test.go': `package cart
func TestCart(t *testing.T) {
\tt.Run("adds one", func(t *testing.T) { require.Equal(t, 1, Add()) })
}
`,
  'src/test/java/CartTest.java': `class CartTest {
  @Nested class WhenFull {
    @Test @DisplayName("refuses more") void refuses() { assertFalse(cart.add()); }
  }
}
`,
  'Shop.Tests/CartTests.cs':
    'public class CartTests {\n  [Theory]\n  public void Sums(int n) { Assert.Equal(1, Cart.Sum(n)); }\n}\n',
};

const gathered = useGatheredChanges();
let change;
beforeAll(async () => {
  change = await gathered({}, FILES);
});

const failing = (attributes) => `<testcase ${attributes}><failure/></testcase>`;
const junit = (cases) => `<testsuites>${cases}</testsuites>`;
const trx = (testName, className, name) =>
  `<TestRun><UnitTestResult testId="1" testName="${testName}" outcome="Failed"/><UnitTest id="1"><TestMethod className="${className}" name="${name}"/></UnitTest></TestRun>`;
const go = (Package, Test) =>
  [{ Test }, {}].map((more) => JSON.stringify({ Action: 'fail', Package, ...more })).join('\n');

// Each report has the shape that its runner really writes.
test.each([
  ['Jest', junit(failing('classname="Cart adds" name="Cart adds"')), { adds: 'failed' }],
  ["Jest's todo", junit('<testcase classname="Cart empties" name="Cart empties"/>'), { empties: 'skipped' }],
  ['Jest, for a longer title', junit(failing('classname="x" name="Cart never adds"')), {}],
  ['Vitest', junit(failing('classname="test/cart.test.js" name="Cart &gt; adds"')), { adds: 'failed' }],
  ['Vitest, for another file', junit(failing('classname="api/test/cart.test.js" name="Cart &gt; adds"')), {}],
  [
    'a table, where one row fails',
    junit(`<testcase name="Cart takes 1 items"/>${failing('name="Cart takes 2 items"')}`),
    { 'takes %i items': 'failed' },
  ],
  ['a title that also fits a table', junit(failing('name="Cart takes no items"')), { 'takes no items': 'failed' }],
  [
    'node:test',
    junit(`<testsuite name="Cart">${failing('classname="test" name="adds"')}</testsuite>`),
    { adds: 'failed' },
  ],
  ['Mocha', junit(failing('classname="adds" name="Cart adds" file="/ci/web/test/cart.test.js"')), { adds: 'failed' }],
  [
    'pytest',
    junit(failing('classname="tests.test_cart.TestCart" name="test_total[1.5-a/b]"')),
    { test_total: 'failed' },
  ],
  ['pytest, for another module', junit(failing('classname="tests.old.test_cart.TestCart" name="test_total"')), {}],
  ['go test', go('example.com/shop/cart', 'TestCart/adds_one'), { 'adds one': 'failed' }],
  ['go test, outside any subtest', go('example.com/shop/cart', 'TestCart'), { TestCart: 'failed' }],
  ['go test, for another package', go('example.com/shop/tax', 'TestCart'), {}],
  ['Surefire', junit(failing('classname="com.acme.CartTest$WhenFull" name="refuses(int)[2]"')), { refuses: 'failed' }],
  ['Surefire, for another class', junit(failing('classname="com.acme.TaxTest" name="refuses"')), {}],
  ['Gradle', junit(failing('classname="com.acme.CartTest$WhenFull" name="refuses more"')), { refuses: 'failed' }],
  ['xUnit', trx('Shop.CartTests.Sums(n: 1)', 'Shop.CartTests', 'Sums'), { Sums: 'failed' }],
  ['NUnit', trx('Sums(1.5)', 'Shop.CartTests, Shop.Tests', 'Sums(1.5)'), { Sums: 'failed' }],
])('a report of %s gives its result to the right test', async (_, text, expected) => {
  const reports = await readReports([fileOf(text)], ANY_FILE, null);
  expect(reports.tests).not.toEqual([]);
  const { tests } = testFactsOf(locate({ tickets: [], change, reports }));
  expect(Object.fromEntries(tests.filter(({ result }) => result).map(({ name, result }) => [name, result]))).toEqual(
    expected,
  );
});
