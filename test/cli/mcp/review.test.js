import { createRepository, removeRepositories } from '../../support/git-repository.js';
import { connect } from './clients.js';

const ticket_text = '# Coupons\n\n## Acceptance criteria\n- Coupon codes are normalised\n- QA signs off on staging\n';
const CODE =
  'from .text import tidy\n\n\ndef normalise_coupon_code(code):\n    return tidy(code)\n\n\nHOOKS = [normalise_coupon_code]\n';

let repository;
let mcp;
beforeAll(async () => {
  repository = createRepository({
    'shop/text.py': 'def tidy(text):\n    return text.strip()\n',
    'shop/tax.py': 'TAX_RATE = 19\n',
  });
  repository.write({ 'shop/coupons.py': CODE });
  mcp = await connect([repository.dir]);
});
afterAll(async () => {
  await mcp.close();
  removeRepositories();
});

const firstRow = ({ verification_result }) => verification_result.tickets[0].criteria[0];
const reviewOf = async (more) => (await mcp.call('verify_change', { ticket_text, review: true, ...more })).review;

async function submit(status, code, { criterion = 1, ...more } = {}) {
  const answers = [{ criterion, status, reason: 'It only trims.', quotes: [{ file: 'shop/text.py', code }] }];
  return mcp.call('submit_review', { ticket_text, review_id: (await reviewOf()).review_id, answers, ...more });
}

test('on request, an unsettled row comes with the evidence that the judge would see, and more by name', async () => {
  expect(await mcp.call('verify_change', { ticket_text })).not.toHaveProperty('review');
  expect(await reviewOf()).toMatchObject({ criteria: [1], material: [expect.stringContaining('return text.strip()')] });
  expect((await reviewOf({ show: ['TAX_RATE'] })).material[0]).toContain('TAX_RATE = 19');
  expect((await reviewOf({ exclude: ['shop/text.py'] })).material[0]).not.toContain('strip');
});

test("an agent's answer changes the verdict that it gets back, and no stored result", async () => {
  const judged = await submit('partial', 'return text.strip()');
  expect(firstRow(judged)).toMatchObject({
    status: 'partial',
    basis: 'model',
    flaw: { path: 'shop/text.py', line: 2 },
  });
  expect(judged).toMatchObject({ rejected: [], verification_result: { outcome: 'gaps' } });
  expect(firstRow(await mcp.call('verify_change', { ticket_text }))).toMatchObject({
    basis: expect.not.stringMatching('model'),
  });
});

test('an answer that quotes code which was not shown is rejected', async () => {
  const judged = await submit('evidenced', 'return text.upper()');
  expect(judged.rejected).toEqual([{ criterion: 1, cause: 'it quoted code that it was not shown' }]);
  expect(firstRow(judged)).toEqual(firstRow(await mcp.call('verify_change', { ticket_text })));
});

test('an answer to a stale review, or about a criterion that needs a person, is an error', async () => {
  await expect(submit('evidenced', 'return tidy(code)', { review_id: 'old' })).rejects.toThrow(
    'Call verify_change again',
  );
  await expect(submit('evidenced', 'return tidy(code)', { criterion: 2 })).rejects.toThrow(
    'Criterion 2 is not in the review',
  );
});
