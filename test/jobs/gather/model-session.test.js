import { AFTER, BEFORE, cite, useJudge } from '../../analysis/judge/support.js';
import { until } from '../../support/until.js';

const world = useJudge();
const criteria = (count) => Array.from({ length: count }, (_, n) => ({ text: `Coupons of series ${n} expire` }));
const basesOf = ({ verdicts }) => verdicts.map(({ basis }) => basis);

const askedIn = (request) => request.criteria.map(({ text }) => text);

test('ten criteria share one request, and the result gives the tokens', async () => {
  const { findings, ...result } = await world.judge(criteria(10));
  expect(basesOf(result)).toEqual(Array(10).fill('model'));
  const { requests, input_tokens, output_tokens } = findings.model_usage;
  expect([requests, input_tokens + output_tokens]).toEqual([1, world.fake.tokens]);
  expect((await world.judge(criteria(10))).findings.model_usage).toEqual({
    requests: 0,
    input_tokens: 0,
    output_tokens: 0,
  });
});

test('requests run side by side, four at a time', async () => {
  let [running, most] = [0, 0];
  const real = world.connect();
  const ask = (...request) => {
    most = Math.max(most, ++running);
    return until(() => most >= 4)
      .then(() => real.ask(...request))
      .finally(() => running--);
  };
  await world.judge(criteria(60), { model: { id: 'counted', ask } });
  expect([world.fake.calls, most]).toEqual([6, 4]);
});

test.each([
  [{ end: 'cut-off' }, 'its reply was cut off'],
  [{ end: 'refused' }, 'it refused to answer'],
  [{ status: 401 }, 'the server answered 401; check the API key'],
])(
  "after %j the engine's verdicts stand, kept answers still serve, and the next run asks again",
  async (fault, cause) => {
    await world.judge(criteria(3).slice(2));
    world.fake.next(fault);
    const first = await world.judge(criteria(3));
    expect(basesOf(first)).toEqual(['match', 'match', 'model']);
    expect(first.notes).toEqual([
      `The model judge gave no verdict on criteria 1, 2, so the default engine's stands: ${cause}.`,
    ]);
    expect(first.degraded).toBe(true);
    expect(await world.judge(criteria(3))).toMatchObject({ degraded: false, notes: [] });
    expect(askedIn(world.fake.requests[2])).toEqual(criteria(2).map(({ text }) => text));
  },
);

test('once a request has failed, no other starts', async () => {
  world.fake.next(...Array(8).fill({ status: 401 }));
  await world.judge(criteria(80));
  expect(world.fake.calls).toBeLessThanOrEqual(4);
});

test('one malformed answer does not spoil the others of its request', async () => {
  world.fake.answer = ({ criterion }) => ({
    status: criterion.includes('0') ? 'waived' : 'evidenced',
    reason: 'Yes.',
    quotes: ['coupon.expired()'],
  });
  expect(basesOf(await world.judge(criteria(2)))).toEqual(['match', 'model']);
});

test.each([
  'It looks fine to me.',
  '',
  'null',
  '{"answers":[]}',
  '{"answers":[{"criterion":2,"status":"evidenced","reason":"Yes.","quotes":[]}]}',
  '{"answers":[{"criterion":1,"status":"evidenced","reason":" ","quotes":[]}]}',
  '{"answers":[{"criterion":1,"status":"evidenced","reason":"Yes."}]}',
])('the reply %j is discarded, and not kept', async (reply) => {
  world.fake.answer = () => reply;
  const { verdicts, given, notes, degraded } = await world.judge([{}]);
  expect([verdicts, degraded, world.cache.kept.size]).toEqual([given, true, 0]);
  expect(notes[0]).toContain('did not fit the schema');
});

test('JSON in a code fence is read', async () => {
  world.fake.answer = () => '```json\n{"answers":[{"criterion":1,"status":"missing","reason":"No.","quotes":[]}]}\n```';
  expect(basesOf(await world.judge([{}]))).toEqual(['model']);
});

describe('the token cap', () => {
  test('bounds what a run spends, serves the criteria that count first, and stops a second run at the same place', async () => {
    const rows = [{ text: 'Coupons lapse', origin: 'inferred' }, ...criteria(10)];
    const first = await world.judge(rows, { maxTokens: 11_000 });
    expect(basesOf(first)).toEqual(['match', ...Array(10).fill('model')]);
    expect(first).toMatchObject({ degraded: false, notes: [expect.stringContaining('model.max_tokens_per_pr')] });
    expect(await world.judge(rows, { maxTokens: 11_000 })).toMatchObject({
      verdicts: first.verdicts,
      notes: first.notes,
    });
    expect(world.fake.calls).toBe(1);
  });

  test('limits the reply to what is left', async () => {
    world.says('evidenced', ['coupon.expired()'], 'And so on. '.repeat(1000));
    const result = await world.judge([{}], { maxTokens: 2500 });
    expect(world.fake.requests[0].maxTokens).toBeLessThan(1200);
    expect(result).toMatchObject({ degraded: false, notes: [expect.stringContaining('token cap')] });
  });
});

describe('the cache', () => {
  const PATH = 'shop/coupons.py';
  const rows = (shift) => [
    { evidence: [cite(PATH, 'redeem', 5 + shift, 6 + shift)] },
    { text: 'Tax has two decimals', status: 'missing', evidence: [] },
  ];

  test('answers after a rebase with no call, and the citations move with the lines', async () => {
    await world.judge(rows(0));
    const shifted = (files) => ({ ...files, [PATH]: `import os\nimport re\n\n\n${files[PATH]}` });
    const change = await world.changeOf({ ...shifted(BEFORE), 'other.py': 'x = 1\n' }, shifted(AFTER));
    const { verdicts } = await world.judge(rows(4), { change });
    expect(world.fake.calls).toBe(1);
    expect(verdicts).toMatchObject(Array(2).fill({ basis: 'model', evidence: [{ start_line: 9 }] }));
  });

  test('after a push to comments, tests and documentation it asks nothing, and after one to shown code it asks again', async () => {
    await world.judge(rows(0));
    const reworded = {
      ...AFTER,
      [PATH]: AFTER[PATH].replace('always', 'never'),
      'docs/coupons.md': '# Coupons\n',
      'test/test_coupons.py': 'def test_it():\n    pass\n',
    };
    await world.judge(rows(0), { change: await world.changeOf(BEFORE, reworded) });
    expect(world.fake.calls).toBe(1);
    const edited = AFTER[PATH].replace('amount, 2', 'amount, 3');
    await world.judge(rows(0), { change: await world.changeOf(BEFORE, { ...AFTER, [PATH]: edited }) });
    expect(world.fake.calls).toBe(2);
  });

  test('after an edit to the ticket, only the edited criterion is asked about', async () => {
    const judge = (list) =>
      world.judge(list, { story: ['Why.', ...list.map(({ text }) => `- [ ] ${text}`)].join('\n') });
    await judge(criteria(3));
    await judge([{ text: 'Coupons lapse' }, ...criteria(3).slice(1)]);
    expect(askedIn(world.fake.requests[1])).toEqual(['Coupons lapse']);
  });

  test("keeps one model's answers from another", async () => {
    await world.judge([{}]);
    await world.judge([{}], { model: world.connect('openai', { name: 'larger' }) });
    expect(world.fake.calls).toBe(2);
  });

  test.each(['{', '{"version":2}'])('treats the entry %j as absent', async (entry) => {
    await world.judge([{}]);
    for (const key of world.cache.kept.keys()) world.cache.kept.set(key, entry);
    expect(basesOf(await world.judge([{}]))).toEqual(['model']);
    expect(world.fake.calls).toBe(2);
  });
});
