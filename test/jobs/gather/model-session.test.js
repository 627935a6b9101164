import { AFTER, BEFORE, cite, useJudge } from '../../analysis/judge/support.js';

const world = useJudge();
const criteria = (count) => Array.from({ length: count }, (_, n) => ({ text: `Coupons of series ${n} expire` }));
const basesOf = ({ verdicts }) => verdicts.map(({ basis }) => basis);

describe.each(['anthropic', 'openai'])('with %s', (provider) => {
  test.each([
    ['cut-off', 'its reply was cut off'],
    ['refused', 'it refused to answer'],
  ])('a %s reply costs one criterion its verdict, and the next run asks for just that one', async (end, cause) => {
    const model = world.connect(provider);
    world.fake.next({ end });
    const first = await world.judge(criteria(2), { model });
    expect(first.verdicts).toEqual([first.given[0], expect.objectContaining({ basis: 'model' })]);
    expect(first.notes).toEqual([
      `The model judge gave no verdict on criterion 1, so the default engine's stands: ${cause}.`,
    ]);
    expect(first.degraded).toBe(true);
    expect(await world.judge(criteria(2), { model })).toMatchObject({ degraded: false, notes: [] });
    expect(world.fake.calls).toBe(3);
  });

  test.each([
    ['a 429', { status: 429, retryAfter: 3600 }, 100, /answered 429/],
    ['a time-out', { hang: 'headers' }, 0.3, /within 0.3 s/],
  ])('after %s it asks no more, and kept answers still serve', async (_, fault, timeoutSeconds, cause) => {
    await world.judge(criteria(3).slice(2), { model: world.connect(provider) });
    world.fake.next(fault);
    const result = await world.judge(criteria(3), { model: world.connect(provider, { timeoutSeconds }) });
    expect(basesOf(result)).toEqual(['match', 'match', 'model']);
    expect(result).toMatchObject({ degraded: true, notes: [expect.stringMatching(cause)] });
    expect(result.notes[0]).toContain('criteria 1, 2,');
    expect(JSON.stringify(result)).not.toContain(world.fake.key);
  });
});

test.each([
  'It looks fine to me.',
  '',
  'null',
  '{"status":"waived","reason":"Skip it.","quotes":["coupon.expired()"]}',
  '{"status":"evidenced","reason":" ","quotes":["coupon.expired()"]}',
  '{"status":"evidenced","reason":"Yes."}',
])('the reply %j is discarded, and not kept', async (reply) => {
  world.fake.answer = () => reply;
  const { verdicts, given, notes, degraded } = await world.judge([{}]);
  expect([verdicts, degraded, world.cache.kept.size]).toEqual([given, true, 0]);
  expect(notes[0]).toContain('did not fit the schema');
});

test('JSON in a code fence is read', async () => {
  world.fake.answer = () => '```json\n{"status":"evidenced","reason":"Yes.","quotes":["coupon.expired()"]}\n```';
  expect(basesOf(await world.judge([{}]))).toEqual(['model']);
});

describe('the token cap', () => {
  test('bounds what a run spends, and a second run stops at the same criterion without a call', async () => {
    const first = await world.judge(criteria(12), { maxTokens: 2500 });
    const { calls, tokens } = world.fake;
    expect(tokens).toBeLessThanOrEqual(2500);
    expect(calls).toBeGreaterThan(1);
    expect(basesOf(first)).toEqual([...Array(calls).fill('model'), ...Array(12 - calls).fill('match')]);
    expect(first).toMatchObject({ degraded: false, notes: [expect.stringContaining('model.max_tokens_per_pr')] });
    expect(await world.judge(criteria(12), { maxTokens: 2500 })).toEqual(first);
    expect(world.fake.calls).toBe(calls);
  });

  test('holds where the server counts nothing', async () => {
    world.fake.next(...Array(12).fill({ usage: false }));
    expect(basesOf(await world.judge(criteria(12), { maxTokens: 2500 }))).toContain('match');
    expect(world.fake.tokens).toBeLessThanOrEqual(2500);
  });

  test('limits the reply to what is left', async () => {
    world.says('evidenced', ['coupon.expired()'], 'And so on. '.repeat(1000));
    const result = await world.judge([{}], { maxTokens: 1500 });
    expect(world.fake.requests[0].maxTokens).toBeLessThan(1200);
    expect(result).toMatchObject({ degraded: false, notes: [expect.stringContaining('token cap')] });
  });

  test('serves the criteria that count first', async () => {
    const result = await world.judge([{ text: 'Coupons lapse', origin: 'inferred' }, {}], { maxTokens: 1200 });
    expect(basesOf(result)).toEqual(['match', 'model']);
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
    expect(world.fake.calls).toBe(2);
    expect(verdicts).toMatchObject(Array(2).fill({ basis: 'model', evidence: [{ start_line: 9 }] }));
  });

  test('after a push, only a criterion whose passages changed is asked again', async () => {
    await world.judge(rows(0));
    const edited = AFTER[PATH].replace('amount, 2', 'amount, 3').replace('always gives', 'never gives');
    await world.judge(rows(0), { change: await world.changeOf(BEFORE, { ...AFTER, [PATH]: edited }) });
    expect(world.fake.requests.slice(2)).toMatchObject([{ criterion: 'Tax has two decimals' }]);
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
