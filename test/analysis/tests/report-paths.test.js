import { ReportPaths } from '../../../src/analysis/tests/report-paths.ts';

const paths = new ReportPaths(
  [
    'src/index.ts',
    'packages/api/src/cart.ts',
    'packages/web/src/cart.ts',
    'shop/models.py',
    'billing/models.py',
    'worker/pyproject.toml',
    'worker/tasks.py',
    'lib/src/main/java/com/acme/Cart.java',
    'a/main.go',
    'b/main.go',
  ],
  new Map([['example.com/shop/v2', 'b']]),
);

test.each([
  [['/home/runner/work/shop/shop/src/index.ts'], '', 'src/index.ts'],
  [['D:\\a\\shop\\packages\\web\\src\\cart.ts'], '', 'packages/web/src/cart.ts'],
  [['./src/cart.ts'], 'packages/api/coverage/lcov.info', 'packages/api/src/cart.ts'],
  [['src/cart.ts'], 'coverage/lcov.info', null],
  [['models.py', '/ci/shop/models.py'], '', 'shop/models.py'],
  [['models.py', '/ci/shop/models.py', '/ci/billing/models.py'], '', null],
  [['/app/tasks.py'], '', 'worker/tasks.py'],
  [['com/acme/Cart.java'], '', 'lib/src/main/java/com/acme/Cart.java'],
  [['example.com/shop/v2/main.go'], '', 'b/main.go'],
  [['/ci/node_modules/left-pad/src/index.ts'], '', null],
  [['dist/index.ts'], '', null],
])('%j in the report %j is %j', (spellings, report, expected) => {
  expect(paths.resolve(spellings, report)).toBe(expected);
});
