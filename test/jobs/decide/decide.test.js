import { ServiceError } from '../../../src/domain/errors.ts';
import { decide } from '../../../src/jobs/decide/decide.ts';
import { decideUrgent } from '../../../src/jobs/decide/urgent.ts';
import { analysed, HEAD, linkedTicket, pullFacts, THRESHOLDS } from './facts.js';

const GAP = ['evidenced', 'missing'];
const planFor = (options, statuses = GAP, more = {}) =>
  decide(analysed(pullFacts(options), statuses, more), THRESHOLDS);
const REPORT = { id: 5, ours: true, body: '<!-- pr-agent:report marker -->\nText' };

test('a first run plans a new check, a comment, its progress and the job of its ticket, as plain data', () => {
  const plan = planFor({ mode: 'enforce' });
  expect(plan).toMatchObject({
    check: { sha: HEAD, existing: undefined, content: { conclusion: 'failure' } },
    comment: { decision: { write: true, reason: 'first' } },
    progress: [['SHOP-1', { state: 'open', score: 50 }]],
    jobs: [{ kind: 'ticket', subject: 'SHOP-1' }],
    memory: { checkedSha: HEAD, quoted: { tickets: ['SHOP-1'] } },
  });
  expect(structuredClone(plan).check).toEqual(plan.check);
});

test('a run on the facts that its plan leaves behind has no news', () => {
  const first = planFor();
  const latest = { id: 9, externalId: first.check.content.externalId };
  const again = planFor({
    memory: first.memory,
    said: first.comment.marker.said,
    comments: [REPORT],
    checks: [latest],
  });
  expect(again.check).toMatchObject({ existing: latest, content: { externalId: latest.externalId } });
  expect([again.comment.decision.write, again.jobs]).toEqual([false, []]);
});

test('a pull request with the same head that is not known yet holds an enforced merge, and is woken', () => {
  const head = { concluded: null, siblings: [{ key: 'acme/shop#2', conclusion: null }], mergeGroups: [] };
  expect(planFor({ mode: 'enforce' }, ['evidenced', 'evidenced'], { head })).toMatchObject({
    check: { content: { conclusion: 'action_required' } },
    head: { entry: { conclusion: 'success' }, wake: ['acme/shop#2'] },
  });
});

test('no word of a withheld ticket is in the planned check or comment', () => {
  const { facts } = decideUrgent(
    pullFacts({ ticket: linkedTicket(undefined, { withheldBy: 'jira.quote_in_public' }) }),
    new Map(),
  );
  const { check, comment } = decide(analysed(facts, GAP), THRESHOLDS);
  expect(JSON.stringify([check, comment])).not.toMatch(/coupons/i);
});

test('a criterion that waits for CI has the sweep look again', () => {
  const ticket = linkedTicket(['CI is green']);
  expect(planFor({ ticket }, ['unchecked']).memory.awaitsCi).toBe(true);
  expect(planFor({ ticket }, ['evidenced']).memory.awaitsCi).toBe(false);
});

describe('before the analysis', () => {
  const said = (verb, rest) => ({
    id: 3,
    author: 'maya',
    createdAt: '2026-01-15T11:00:00Z',
    allowed: true,
    commands: [{ verb, rest }],
  });

  test('a command is carried out and acknowledged', () => {
    const { plan } = decideUrgent(pullFacts({ newCommands: [said('waive', '2 later')] }), new Map());
    expect(plan.replies).toMatchObject([{ comment: 3, reaction: '+1', body: null }]);
    expect(plan.memory.ledger).toMatchObject({ heard: 3, rulings: [{ by: 'maya', verb: 'waive', why: 'later' }] });
  });

  test("a command waits for its author's rate limit, or for a tracker that is down", () => {
    const newCommands = [said('confirm', '1')];
    const down = linkedTicket([], { ticket: null, failure: new ServiceError('jira', 'unavailable', 'Down.') });
    const limited = decideUrgent(pullFacts({ newCommands }), new Map([[3, 60]])).plan;
    for (const plan of [limited, decideUrgent(pullFacts({ newCommands, ticket: down }), new Map()).plan]) {
      expect(plan).toMatchObject({
        replies: [{ reaction: 'eyes' }],
        memory: { ledger: { deferred: [3], rulings: [] } },
      });
    }
    expect(limited.jobs).toMatchObject([{ kind: 'pull', delaySeconds: 60 }]);
  });

  test('reports that quoted a ticket which is now hidden are withdrawn', () => {
    const memory = { checks: [8], quoted: { tickets: ['SHOP-9'], inPrivate: true } };
    const read = pullFacts({ memory, comments: [REPORT], checks: [{ id: 9 }], hiddenTickets: ['SHOP-9'] });
    const { plan, facts } = decideUrgent(read, new Map());
    expect(plan.withdrawal).toEqual({ checks: [8, 9], comments: [5], enforce: false });
    expect([facts.comments, facts.checks, plan.memory.quoted.tickets]).toEqual([[], [], []]);
  });
});
