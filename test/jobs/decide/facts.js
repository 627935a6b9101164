// The facts of one open pull request on one ticket, as gather would give them.
import { numberCriteria } from '../../../src/domain/criteria.ts';
import { NO_OVERRIDES } from '../../../src/domain/overrides.ts';
import { parseRepositorySettings } from '../../../src/domain/settings/repository.ts';
import { decideResult } from '../../../src/jobs/decide/result.ts';

export const HEAD = 'b'.repeat(40);
export const THRESHOLDS = { score_threshold: 5, confidence_threshold: 0.2 };

export function linkedTicket(texts = ['Coupons ignore case', 'Coupons expire'], more = {}) {
  const asks = texts.map((text) => ({ text, origin: 'stated', code: [] }));
  return {
    key: 'SHOP-1',
    link: { key: 'SHOP-1', via: 'title', partial: false },
    ticket: { key: 'SHOP-1', title: 'Coupons', url: null, asks, formerKeys: [], textEditedAt: null },
    criteria: numberCriteria('SHOP-1', asks),
    criteriaEdits: [],
    withheldBy: null,
    public: false,
    failure: null,
    ...more,
  };
}

export function pullFacts({ mode = 'advise', ticket = linkedTicket(), memory, ...more } = {}) {
  const repository = { name: 'acme/shop', url: 'https://github.example/acme/shop', private: true };
  return {
    key: 'acme/shop#1',
    installation: 7,
    pull: { repository, number: 1, author: 'dana', state: 'open', draft: false, headSha: HEAD },
    enforce: mode === 'enforce',
    notes: [{ cause: 'event' }],
    checks: [],
    rules: { ...parseRepositorySettings([]), mode, broken: null },
    comments: [],
    said: null,
    memory: {
      ledger: NO_OVERRIDES,
      head: { sha: HEAD, seenAt: '2026-01-15T10:00:00Z' },
      checkedSha: null,
      checks: [],
      quoted: { tickets: [], inPrivate: false },
      announced: {},
      quiet: false,
      ...memory,
    },
    linked: { tickets: [ticket], help: [], unmapped: [] },
    newCommands: [],
    skipLabels: [],
    hiddenTickets: [],
    mergeBase: 'a'.repeat(40),
    ...more,
  };
}

/** Adds an analysis that gives the criteria these statuses. */
export function analysed(facts, statuses, more = {}) {
  const tickets = facts.linked.tickets.map((ticket) => ({ ...ticket, others: [], earlier: [] }));
  const criteria = tickets[0].criteria.map((criterion, index) => {
    return {
      ...criterion,
      status: statuses[index],
      basis: 'match',
      reason: 'Why.',
      confidence: 0.9,
      evidence: [],
      tests: [],
    };
  });
  const findings = { tickets: [{ key: 'SHOP-1', criteria }], unexplained: [], recommendations: [] };
  const result = decideResult(facts, tickets, { change: { filesHash: 'f', unread: [], files: [] }, findings }, null);
  const record = { ...result, last_analyzed: '2026-01-15T10:30:00Z', cached: false };
  const head = { concluded: null, siblings: [], mergeGroups: [] };
  return { ...facts, verified: { tickets, record }, approvedBy: [], head, ...more };
}
