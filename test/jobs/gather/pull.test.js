import { ServiceError } from '../../../src/domain/errors.ts';
import { decideUrgent } from '../../../src/jobs/decide/urgent.ts';
import { gatherPull } from '../../../src/jobs/gather/pull.ts';
import { HEAD, pullFacts } from '../decide/facts.js';

test('a pass is heard though the search for a spec fails, and the failure is kept for the run', async () => {
  const failure = new ServiceError('git', 'unavailable', 'The fetch failed.');
  const createdAt = new Date(Date.now() + 60_000).toISOString();
  const api = {
    pull: async () => ({ ...pullFacts().pull, labels: [] }),
    defaultBranchFile: async (path) => (path.endsWith('.yml') ? Buffer.from('mode: enforce') : null),
    comments: async () => [{ id: 3, author: 'maya', body: '/pass git is down', createdAt }],
    compare: async () => ({ mergeBase: 'a'.repeat(40), messages: [], paths: [] }),
    ownChecks: async () => [],
    canWrite: async () => true,
  };
  const empty = { get: async () => null };
  const sources = {
    github: { repository: () => api },
    state: { pulls: empty, modes: empty },
    trackers: [{ linking: () => Promise.reject(failure) }],
  };
  const facts = await gatherPull(sources, { repository: 'acme/shop', number: 1 }, { notes: [] });
  expect(facts.failure).toBe(failure);
  expect(decideUrgent(facts, new Map()).plan.memory.ledger.pass).toMatchObject({ by: 'maya', headSha: HEAD });
});
