import { gradeTicket } from '../../../src/analysis/grade/grade.ts';
import { settingsSchema } from '../../../src/domain/settings/operator.ts';
import { decideTicketComment } from '../../../src/jobs/decide/ticket-comment.ts';
import { decideTicketFollowUps } from '../../../src/jobs/decide/ticket-follow-ups.ts';
import { hashOfTicketSeen } from '../../../src/jobs/ticket/ticket-seen.ts';
import { ticketFromFile } from '../../../src/tickets/read.ts';

const NOW = Date.parse('2026-03-02T12:00:00Z');

function ticketWith(criterion = 'An expired coupon returns 410', more = {}) {
  const ticket = ticketFromFile('ticket.md', `# Coupons\n\n## Acceptance criteria\n- ${criterion}\n`);
  return { ...ticket, key: 'SHOP-1', createdAt: '2026-03-02T11:00:00Z', ...more };
}

const pullOn = (ticket, more) => ({
  key: 'acme/shop#1',
  url: 'https://github.com/acme/shop/pull/1',
  state: 'open',
  installation: 7,
  quiet: false,
  commitSha: 'a'.repeat(40),
  merge: null,
  basis: hashOfTicketSeen(ticket, []),
  score: 0,
  rows: gradeTicket(ticket).criteria.map(({ id }) => ({ id, status: 'missing', carried: false })),
  ...more,
});

describe('the jobs that follow', () => {
  const seen = ticketWith();
  const follow = (ticket, pulls) =>
    decideTicketFollowUps({ key: 'SHOP-1', edited: true, ticket, pulls }).map((job) => `${job.kind}:${job.subject}`);

  test('an open pull request is verified again only if what it saw has changed', () => {
    const pulls = { 'SHOP-1': [pullOn(seen)] };
    expect(follow({ ...seen, open: false }, pulls)).toEqual([]);
    expect(follow(ticketWith('A spent coupon returns 409'), pulls)).toEqual(['pull:acme/shop#1']);
  });

  test('a merged one is woken only if the ticket may have become hidden', () => {
    const pulls = { 'SHOP-1': [pullOn(seen, { state: 'merged' })] };
    expect(follow(ticketWith('A spent coupon returns 409'), pulls)).toEqual([]);
    for (const ticket of [null, { ...seen, restricted: true }])
      expect(follow(ticket, pulls)).toEqual(['pull:acme/shop#1']);
    expect(follow({ ...seen, key: 'HR-2' }, pulls)).toContain('pull:acme/shop#1');
  });

  test('a moved ticket goes on under its new key, which wakes the pull requests of the former one', () => {
    expect(follow({ ...seen, key: 'OPS-2' }, {})).toEqual(['ticket:OPS-2']);
    const before = pullOn({ ...seen, key: 'OLD-3' });
    expect(follow({ ...seen, formerKeys: ['OLD-3'] }, { 'OLD-3': [before] })).toEqual(['pull:acme/shop#1']);
  });

  test('a related ticket is looked at only if it has pull requests', () => {
    const related = [{ key: 'SHOP-2' }, { key: 'SHOP-3' }];
    expect(follow({ ...seen, related }, { 'SHOP-2': [pullOn(seen)], 'SHOP-3': [] })).toEqual(['ticket:SHOP-2']);
  });
});

describe('the comment', () => {
  const { notifications: thresholds } = settingsSchema.parse({});
  const decide = (ticket, facts) =>
    decideTicketComment({
      ...{ ticket, grade: gradeTicket(ticket), pulls: [], asked: false, comments: [], askForCriteria: [] },
      ...{ thresholds, now: NOW, ...facts },
    });
  const good = ticketWith();

  test.each([
    ['nothing-to-say', good, {}],
    ['asked', good, { asked: true }],
    ['pull-request', good, { pulls: [pullOn(good)] }],
    ['nothing-to-say', good, { pulls: [pullOn(good, { quiet: true })] }],
    ['advice', ticketWith('Checkout is user-friendly'), {}],
    ['nothing-to-say', ticketWith('Checkout is user-friendly', { createdAt: '2020-01-01T00:00:00Z' }), {}],
    ['marker-unreadable', good, { comments: [{ id: '1', marker: 'damaged' }] }],
  ])('the reason is %s in case %#', (reason, ticket, facts) => {
    expect(decide(ticket, facts).decision).toEqual({ write: reason !== 'nothing-to-say', reason });
  });

  test('it is left alone while it is true, and still names a pull request that the state has lost', () => {
    const comments = [{ id: '1', marker: decide(good, { pulls: [pullOn(good)] }).marker }];
    expect(decide(good, { comments })).toMatchObject({
      decision: { write: false },
      forgotten: ['acme/shop#1'],
      body: { pulls: [{ key: 'acme/shop#1' }], lacking: [{ number: 1, status: 'missing' }] },
    });
    expect(decide(good, { comments, pulls: [pullOn(good, { state: 'gone' })] })).toMatchObject({
      decision: { write: true },
      body: { pulls: [] },
    });
  });
});
