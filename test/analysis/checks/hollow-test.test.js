import { changedTests } from '../../../src/analysis/checks/hollow-test.ts';
import { Codebase } from '../../../src/analysis/code/codebase.ts';
import { useGatheredChanges } from '../code/support.js';
import { judge } from '../support.js';

const gathered = useGatheredChanges();

const HELPERS = {
  'test/support.ts': 'export const open = () => createShop();\nexport const paysFor = (n) => expect(pay(n)).toBe(n);\n',
};
const TESTS = {
  'test/fees.test.ts': `import { open, paysFor } from './support';
import { cancel } from '../src/fees';
it('an early cancellation is free', () => { expect(cancel(13)).toBe(0); });
it('a late cancellation is charged', () => { open(); cancel(11); });
it('asserts in a helper', () => { paysFor(3); });
it('does not throw when empty', () => { cancel(); });
it('is a tautology', () => { cancel(1); expect(true).toBe(true); });
it('has a result', () => { const fee = cancel(1); expect(fee).toBeDefined(); });
it('does its own sum', () => { const fee = 2 * 4; expect(fee).toBe(8); });
describe.skip('later', () => { it('is in a skipped group', () => { expect(cancel(1)).toBe(8); }); });
it.skipIf(onWindows)('is skipped on one system', () => { expect(cancel(1)).toBe(8); });\n`,
  'test/test_fees.py': `@pytest.mark.skip(reason="flaky")
def test_marked(shop):
    assert shop.fee == 1

def test_raises(shop):
    with pytest.raises(Refused):
        shop.cancel()\n`,
  'fees_test.go': `package fees
func TestSkips(t *testing.T) { t.Skip("later"); if Fee() != 1 { t.Fatal("no") } }
func TestChecks(t *testing.T) { if testing.Short() { t.Skip() }; if Fee() != 1 { t.Errorf("no") } }
func open(t *testing.T) *Shop { s, err := New(); if err != nil { t.Fatal(err) }; return s }
func TestSetsUp(t *testing.T) { s := open(t); s.CheckIn() }
func TestHandlesNil(t *testing.T) { shop.Fee(nil) }
func TestLogs(t *testing.T) { t.Log(shop.Fee()) }\n`,
  'FeesTest.java':
    'class FeesTest { @Test @Disabled void off() { assertEquals(1, fees.due()); } @Test void trivial() { fees.pay(); assertTrue(true); } @Test void mocks() { fees.pay(); verify(card).charge(); } }\n',
  'FeesTests.cs':
    'class FeesTests { [Fact(Skip = "slow")] void Off() { Assert.Equal(1, fees.Due()); } [Fact] void Fluent() { fees.Due().Should().Be(1); } }\n',
};

let change;
beforeAll(async () => {
  change = await gathered(HELPERS, {
    ...TESTS,
    'src/fees.ts': 'export const cancel = (hours) => (hours < 12 ? cancellationFee : 0);\n',
  });
});

test('tells the tests that prove nothing from those that may prove something', () => {
  expect(Object.fromEntries(changedTests(new Codebase(change)).map(({ test, hollow }) => [test.name, hollow]))).toEqual(
    {
      'an early cancellation is free': null,
      'a late cancellation is charged': 'no-assertion',
      'asserts in a helper': null,
      'does not throw when empty': null,
      'is a tautology': 'always-true',
      'has a result': 'weak',
      'does its own sum': 'no-call',
      'is in a skipped group': 'skipped',
      'is skipped on one system': null,
      test_marked: 'skipped',
      test_raises: null,
      TestSkips: 'skipped',
      TestChecks: null,
      TestSetsUp: 'no-assertion',
      TestHandlesNil: 'unclear',
      TestLogs: 'no-assertion',
      off: 'skipped',
      trivial: 'always-true',
      mocks: null,
      Off: 'skipped',
      Fluent: null,
    },
  );
});

test('a hollow test counts only against a criterion that needs it', () => {
  const criteria = ['Tests cover an early and a late cancellation', 'A test covers that an early cancellation is free'];
  expect(judge({ title: 'Cancellation fee', criteria }, change).rows).toMatchObject([
    { status: 'partial', flaw: { kind: 'hollow-test', path: 'test/fees.test.ts', line: 4 } },
    { status: 'evidenced', flaw: null },
  ]);
});
