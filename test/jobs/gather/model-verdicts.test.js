import { numbered } from '../../adapters/git/support.js';
import { AFTER, BEFORE, cite, REDEEM, useJudge } from '../../analysis/judge/support.js';

const world = useJudge();
const MISSING = { text: 'Tax has two decimals', status: 'missing', evidence: [] };
const materials = () => world.fake.requests.map(({ material }) => material);

test('the model sees one criterion with its evidence, as a diff without comments', async () => {
  await world.judge([{}]);
  expect(materials()).toEqual([
    `Criterion: "Expired coupons return 410"

@ code "shop/coupons.py" "redeem" (modified)
  def redeem(coupon):
      find(coupon.code)
-     audit_redemption(coupon)
+     if coupon.expired():
+         return respond(404)
      return respond(200)`,
  ]);
});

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
      },
    ]);
    expect({ degraded, notes }).toEqual({ degraded: false, notes: [] });
  },
);

test('an agreeing model keeps the cited test and a higher confidence', async () => {
  const test = cite('test/test_coupons.py', 'test_expired', 1, 2, 'test');
  const { verdicts } = await world.judge([{ evidence: [REDEEM, test], confidence: 0.95 }]);
  expect(verdicts).toMatchObject([{ basis: 'model', confidence: 0.95, evidence: [{ start_line: 5 }, test] }]);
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

test('the list of quotes is bounded where a server can enforce it', async () => {
  await world.judge([{}]);
  expect(world.fake.requests[0].schema.properties.quotes.maxItems).toBe(3);
});

test('before it calls a criterion partial, it sees the rest of the change', async () => {
  world.fake.answer = ({ material }) => ({
    status: material.includes('round_tax') ? 'evidenced' : 'partial',
    quotes: ['coupon.expired()'],
    reason: 'So the lines say.',
  });
  expect((await world.judge([{}])).verdicts).toMatchObject([{ status: 'evidenced', basis: 'model' }]);
  expect(world.fake.calls).toBe(2);
});

test('documentation is shown only for a criterion about documentation', async () => {
  await world.judge([MISSING, { ...MISSING, text: 'The documentation covers expiry' }]);
  expect(materials().map((material) => material.includes('gone for good'))).toEqual([false, true]);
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

test('an unclear answer leaves the verdict alone', async () => {
  world.says('unclear');
  const { verdicts, given, notes } = await world.judge([{}, MISSING]);
  expect([verdicts, notes]).toEqual([given, []]);
});

test('a large change is outlined with its likeliest lines, and then nothing is called missing', async () => {
  const bulk = Array.from({ length: 80 }, (_, n) => [`lib/part${n}.sql`, numbered(20, `select column_of_part_${n}`)]);
  const change = await world.changeOf(BEFORE, { ...Object.fromEntries(bulk), ...AFTER });
  world.says('missing');
  const { verdicts } = await world.judge([{ ...MISSING, status: 'manual' }], { change });
  expect(verdicts[0].status).toBe('manual');
  const [material] = materials();
  expect(material).toContain('+     return round(amount, 2)');
  expect(material).toMatch(/@ not shown: \w+ "lib\/part[\s\S]*@ not shown: \d+ more$/);
  expect(material.length).toBeLessThan(10_000);
});

test('with a file unread, nothing is called missing', async () => {
  const change = { ...(await world.changeOf(BEFORE, AFTER)), unread: [{ path: 'big.sql', cause: 'too large' }] };
  world.says('missing');
  expect((await world.judge([{ status: 'manual' }], { change })).verdicts[0].status).toBe('manual');
});

test('verdicts that no code can settle are never put to the model', async () => {
  const rule = { basis: 'rule', evidence: [] };
  const { verdicts, given } = await world.judge([
    { ...rule, text: 'CI is green', status: 'contradicted' },
    { ...rule, text: 'The code is reviewed by a peer', status: 'missing' },
    { ...rule, text: 'QA signs off on staging', status: 'manual' },
    { ...rule, text: 'No new dependency is added' },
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
