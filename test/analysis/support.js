import { verifyCriteria } from '../../src/analysis/verify.ts';
import { numberCriteria } from '../../src/domain/criteria.ts';
import { createSymbolService } from '../../src/symbols/service.ts';
import { ticketFromFile } from '../../src/tickets/read.ts';
import { changeOf } from '../adapters/git/support.js';
import { removeRepositories, temporaryFolder } from '../support/git-repository.js';

export const NO_SIGNALS = { ci: null, reviews: null };

export function ticketOf({ title, description = '', criteria = [] }) {
  const list = criteria.length > 0 ? `## Acceptance criteria\n${criteria.map((text) => `- ${text}\n`).join('')}` : '';
  const { asks, ...ticket } = ticketFromFile('SHOP-1.md', `# ${title}\n\n${description}\n\n${list}`);
  return { ...ticket, criteria: numberCriteria(ticket.key, asks) };
}

export function judge(ticket, change, signals = {}) {
  const findings = verifyCriteria({ tickets: [ticketOf(ticket)], change, signals: { ...NO_SIGNALS, ...signals } });
  const rows = findings.tickets[0].criteria;
  return { ...findings, rows, statuses: rows.map(({ status }) => status) };
}

/** Starts real language servers for a test file. Returns a function from two sets of files to their change. */
export function useChanges() {
  let symbols;
  beforeAll(() => {
    symbols = createSymbolService({ dataDir: temporaryFolder(), isolation: 'none' });
  });
  afterAll(async () => {
    await symbols.close();
    removeRepositories();
  });
  return (before, after) => changeOf(before, after, { symbols });
}
