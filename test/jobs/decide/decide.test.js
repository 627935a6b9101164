import { InputError, ServiceError } from '../../../src/domain/errors.ts';
import { whileAwaitingModel } from '../../../src/jobs/decide/awaiting-model.ts';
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

test.each([
  ['https://acme.atlassian.net/browse/SHOP-1', true],
  ['https://linear.app/acme/issue/SHOP-1/coupons', false],
])("a withheld ticket's address %s is shown only if it holds none of its words", (url, isShown) => {
  const ticket = linkedTicket(undefined, { withheldBy: 'linear.quote_in_public' });
  ticket.ticket.url = url;
  const { check, comment } = planFor({ ticket });
  expect([check, comment].map((part) => JSON.stringify(part).includes(url))).toEqual([isShown, isShown]);
});

test('a merge queue that asks while the model is slow is handed on to the run that has its answer', () => {
  const note = { cause: 'merge-group', sha: 'c'.repeat(40), installation: 7 };
  const facts = analysed(pullFacts({ notes: [note] }), GAP);
  const { jobs } = whileAwaitingModel(decide(facts, THRESHOLDS), facts, { model: { timeout: 60 } });
  expect(jobs).toContainEqual(expect.objectContaining({ subject: 'acme/shop#1', note }));
});

describe('a spec', () => {
  const KEY = 'acme/shop:coupons';
  function spec(scope) {
    const linked = linkedTicket(undefined, { key: KEY, link: { key: KEY, via: 'files', partial: false } });
    linked.ticket.spec = { path: 'specs/coupons.md', remaining: [], unasked: [], atBase: [], toGrade: null, ...scope };
    return linked;
  }

  test('that can no longer be read costs no report its place', () => {
    const { memory } = planFor({ ticket: spec() });
    const ticket = linkedTicket([], { key: KEY, ticket: null, failure: new InputError('Too large.') });
    const { plan } = decideUrgent(pullFacts({ memory, ticket, comments: [REPORT] }), new Map());
    expect(plan.withdrawal).toBeUndefined();
  });

  test("that loses a criterion outside the change's scope is news for the comment", () => {
    const later = { text: 'Coupons stack', origin: 'stated' };
    const first = planFor({ ticket: spec({ atBase: [later.text], unasked: [later] }) });
    const known = { memory: first.memory, said: first.comment.marker.said, comments: [REPORT] };
    expect(planFor({ ...known, ticket: spec({ atBase: [later.text] }) }).comment.decision.write).toBe(true);
  });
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

  test('a command waits while the change cannot be read, since its specs and rules are unknown', () => {
    const { plan } = decideUrgent(pullFacts({ newCommands: [said('reject', '3 no')], mergeBase: null }), new Map());
    expect(plan).toMatchObject({ replies: [{ reaction: 'eyes' }], memory: { ledger: { deferred: [3] } } });
  });

  test('a question that has its answer gets no second reply after the ticket was edited', () => {
    const ticket = linkedTicket();
    ticket.ticket.textEditedAt = '2026-01-15T12:00:00Z';
    const comments = [{ id: 6, ours: true, body: '<!-- pr-agent:explain-3 1 -->\nText' }];
    const { plan } = decideUrgent(pullFacts({ newCommands: [said('explain', '1')], ticket, comments }), new Map());
    expect(plan.replies).toEqual([]);
  });

  test('reports that quoted a ticket which is now hidden are withdrawn', () => {
    const memory = { checks: [8], quoted: { tickets: ['SHOP-9'], inPrivate: true } };
    const read = pullFacts({ memory, comments: [REPORT], checks: [{ id: 9 }], hiddenTickets: ['SHOP-9'] });
    const { plan, facts } = decideUrgent(read, new Map());
    expect(plan.withdrawal).toEqual({ checks: [8, 9], comments: [5], enforce: false });
    expect([facts.comments, facts.checks, plan.memory.quoted.tickets]).toEqual([[], [], []]);
  });
});
