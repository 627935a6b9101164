import { AFTER, BEFORE, cite, REDEEM, useJudge } from '../../analysis/judge/support.js';

const world = useJudge();
const MISSING = { text: 'Tax has two decimals', status: 'missing', evidence: [] };

test.each(['anthropic', 'openai'])(
  '%s may contradict a match, and its quote becomes the citation',
  async (provider) => {
    world.says('Contradicted', ['return respond(404)'], '`redeem` answers 404.');
    const { verdicts, degraded, notes } = await world.judge([{}], { model: world.connect(provider) });
    expect(verdicts).toMatchObject([
      {
        status: 'contradicted',
        basis: 'model',
        reason: '`redeem` answers 404.',
        evidence: [{ ...REDEEM, start_line: 6 }],
        flaw: { kind: 'logic', path: REDEEM.path, line: 6 },
        strength: null,
      },
    ]);
    expect({ degraded, notes }).toEqual({ degraded: false, notes: [] });
  },
);

test('an agreeing model keeps the cited test and a higher confidence', async () => {
  const test = cite('test/test_coupons.py', 'test_expired', 1, 2, 'test');
  const { verdicts } = await world.judge([{ evidence: [REDEEM, test], confidence: 0.95 }]);
  expect(verdicts).toMatchObject([
    { basis: 'model', strength: 'judged', confidence: 0.95, evidence: [{ start_line: 5 }, test] },
  ]);
});

test('it overturns missing from the whole change, which explains the symbol', async () => {
  world.says('evidenced', ['round(amount, 2)']);
  const { verdicts, findings } = await world.judge([MISSING]);
  expect(verdicts).toMatchObject([{ status: 'evidenced', evidence: [cite('shop/coupons.py', 'round_tax', 11)] }]);
  expect(findings.unexplained).toEqual([]);
});

test('doubt about the ticket goes once the model finds its work, and stays otherwise', async () => {
  const advice = ['Nothing in this change matches `SHOP-1`.', 'Nothing in this change matches `SHOP-12`.'];
  expect((await world.judge([MISSING], { advice })).notes).toEqual([advice[1]]);
  world.says('missing');
  expect((await world.judge([{ ...MISSING, text: 'Receipts are sent' }], { advice })).notes).toEqual(advice);
});

test.each(['expected', 'parent', 'inferred'])('an %s criterion is never missing or contradicted', async (origin) => {
  world.says('contradicted', ['return respond(404)']);
  expect((await world.judge([{ origin }])).verdicts[0].status).toBe('manual');
  world.says('missing');
  expect((await world.judge([{ ...MISSING, origin, status: 'manual' }])).verdicts[0].status).toBe('manual');
});

test.each([
  ['evidenced', 'manual'],
  ['partial', 'partial'],
  ['manual', 'missing'],
  ['missing', 'missing'],
])('where the model finds nothing in the whole change, %s becomes %s', async (status, expected) => {
  world.says('missing');
  expect((await world.judge([{ status }])).verdicts[0].status).toBe(expected);
});

test('an unclear answer takes the tick from a mere match, and leaves other verdicts alone', async () => {
  world.says('unclear');
  const { verdicts, given, notes } = await world.judge([
    {},
    { text: 'Coupons last 30 days', strength: 'checked' },
    MISSING,
  ]);
  expect(verdicts).toEqual([expect.objectContaining({ status: 'manual', strength: null }), ...given.slice(1)]);
  expect(notes).toEqual([]);
});

test('a flaw may quote an unchanged line', async () => {
  world.says('partial', ['find(coupon.code)']);
  expect((await world.judge([{}])).verdicts).toMatchObject([{ status: 'partial', flaw: { line: 3 } }]);
});

test('a prohibition that holds for lack of lines keeps its verdict, and may be contradicted', async () => {
  const row = { text: 'No new dependency is added', basis: 'rule', evidence: [] };
  world.says('evidenced');
  const kept = await world.judge([row]);
  expect([kept.verdicts, kept.notes]).toEqual([kept.given, []]);
  world.cache.kept.clear();
  world.says('contradicted', ['return respond(404)']);
  expect((await world.judge([row])).verdicts[0].status).toBe('contradicted');
});

test('a prohibition that was ticked for matching lines loses its tick when the model finds no guard', async () => {
  world.says('missing');
  const rows = [{ text: 'Expired coupons are never accepted' }, { text: 'Coupons are never logged', status: 'manual' }];
  expect((await world.judge(rows)).verdicts.map(({ status }) => status)).toEqual(['manual', 'manual']);
});

describe("a check's doubt", () => {
  const doubted = (kind, line) => ({
    status: 'partial',
    reason: 'It looks wrong.',
    flaw: { kind, path: REDEEM.path, line },
  });

  test('is told to the model with its line', async () => {
    await world.judge([doubted('value', 6)]);
    expect(world.fake.requests[0].material).toContain(
      'doubt: "It looks wrong." at "return respond(404)" in "shop/coupons.py"',
    );
  });

  test.each([
    ['no quote', doubted('value', 6), []],
    ['the doubted line itself', doubted('value', 6), ['return respond(404)']],
    ['an invented line', doubted('value', 6), ['GONE = 410']],
    ['the body of what nothing calls', doubted('unwired', 1), ['if coupon.expired():']],
  ])('stands against %s', async (_, row, rebuttal) => {
    world.says('evidenced', ['return respond(404)'], 'All is well.', { rebuttal });
    const { verdicts, given, notes } = await world.judge([row]);
    expect([verdicts, notes.length]).toEqual([given, 1]);
  });

  test('is cleared by a quote of the code that answers it', async () => {
    world.says('evidenced', ['return respond(404)'], 'All is well.', { rebuttal: ['if coupon.expired():'] });
    expect((await world.judge([doubted('value', 6)])).verdicts).toMatchObject([{ status: 'evidenced', flaw: null }]);
  });
});

test('with a file unread, nothing is called missing', async () => {
  const change = await world.changeOf(BEFORE, AFTER);
  change.change.unread = [{ path: 'big.sql', cause: 'too large' }];
  world.says('missing');
  expect((await world.judge([{ status: 'manual' }], { change })).verdicts[0].status).toBe('manual');
});

test('a failed test, and verdicts that no code can settle, are never put to the model', async () => {
  const rule = { basis: 'rule', evidence: [] };
  const { verdicts, given } = await world.judge([
    { ...rule, text: 'CI is green', status: 'contradicted' },
    { ...rule, text: 'The code is reviewed by a peer', status: 'missing' },
    { ...rule, text: 'QA signs off on staging', status: 'manual' },
    { text: 'Tests cover expiry; lint passes', status: 'partial' },
    { status: 'contradicted', flaw: { kind: 'failing-test', path: 'test/test_coupons.py', line: 1 } },
    { status: 'manual', tests: [{ name: 'test_expired', path: 'test/test_coupons.py', result: 'failed' }] },
    { status: 'unchecked' },
    { text: 'The logo is blue', evidence: [cite('logo.png', null, null)] },
  ]);
  expect(verdicts).toEqual(given);
  expect(world.fake.calls).toBe(0);
});

test("the model's reason is one bounded line with no open code span", async () => {
  world.says('evidenced', ['coupon.expired()'], `\u001b[2JOne\n\u202Etwo \`three ${'😀'.repeat(500)}`);
  const [{ reason }] = (await world.judge([{}])).verdicts;
  expect(reason).toMatch(/^\[2JOne two three 😀{100,240}…$/u);
});
