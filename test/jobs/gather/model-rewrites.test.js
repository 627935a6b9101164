import { gradeTicket } from '../../../src/analysis/grade/grade.ts';
import { askModelForRewrites } from '../../../src/jobs/gather/model-rewrites.ts';
import { ticketFromFile } from '../../../src/tickets/read.ts';
import { useJudge } from '../../analysis/judge/support.js';

const world = useJudge();
const SOUND = 'An expired coupon is rejected with status 410';
const WEAK = 'The page should be fast';

function proposal(...criteria) {
  const items = criteria.map((text) => `- ${text}`).join('\n');
  const ticket = ticketFromFile('ticket.md', `# A page of 20 coupons\n\n## Acceptance criteria\n${items}\n`);
  return askModelForRewrites(ticket, gradeTicket(ticket), { model: world.connect(), cache: world.cache });
}

const propose = async (...criteria) => (await proposal(...criteria)).rewrites;

test('only weak criteria go to the model, and only once', async () => {
  const expected = ['Criterion 2: The model proposes "The page loads within N seconds."'];
  expect(await propose(SOUND, WEAK)).toEqual(expected);
  expect(await propose(SOUND, WEAK)).toEqual(expected);
  expect(world.fake.calls).toBe(1);
  expect(world.fake.requests[0].material).not.toContain(SOUND);
});

test('a limit that the model made up becomes a blank', async () => {
  world.fake.answer = () => ({ rewrites: ['The page with 20 coupons\nloads in 1.5 s.', 'It holds 200 KB.'] });
  expect(await propose(WEAK)).toEqual([
    'Criterion 1: The model proposes "The page with 20 coupons loads in N s." and "It holds N KB."',
  ]);
});

test('a rewrite that changes nothing is dropped', async () => {
  world.fake.answer = () => ({ rewrites: [WEAK, `${WEAK.toLowerCase()}.`, ' '] });
  expect(await propose(WEAK)).toEqual([]);
  expect(world.fake.calls).toBe(1);
});

test('a failure gives one note and no error', async () => {
  world.fake.next({ status: 401 }, { status: 401 });
  expect(await proposal(WEAK, 'Checkout is user-friendly')).toEqual({
    rewrites: ['The model proposed no rewrite for some criteria: the server answered 401; check the API key.'],
    degraded: true,
  });
});
