import { outcomeOf } from '../../../src/domain/outcome.ts';
import { rowDefaults } from '../../../src/domain/verdict.ts';

export const commit = (subject, fields) => ({
  sha: 'a1b2c3d4'.repeat(5),
  subject,
  author: 'Dana',
  committed_at: '2026-03-02T10:00:00Z',
  pull: 7,
  ...fields,
});

export const row = (text, status, fields) => ({
  ...rowDefaults(),
  id: text,
  number: 1,
  text,
  origin: 'stated',
  status,
  basis: 'match',
  reason: 'It was looked for.',
  confidence: 0.9,
  evidence: [],
  ...fields,
});

export const cited = (symbol, path, excerpt) => ({
  path,
  symbol,
  role: 'code',
  side: 'head',
  start_line: 3,
  end_line: 5,
  excerpt,
});

export const ticket = (key, title, criteria, fields) => ({
  key,
  title,
  source: 'jira',
  url: `https://jira.example.com/browse/${key}`,
  parent: null,
  outcome: outcomeOf(criteria),
  not_judged: null,
  error: null,
  withheld_by: null,
  criteria,
  commits: [commit(`${key} ${title}`)],
  overrides: [],
  unread: [],
  ...fields,
});

export const untraced = (subject, fields) => ({
  ...commit(subject),
  files_changed: 1,
  paths: ['src/tax.ts'],
  overrides: [],
  ...fields,
});

export const traceOf = (tickets, fields) => ({
  repository: 'acme/shop',
  url: 'https://github.com/acme/shop',
  from: { ref: 'v1.0', sha: '1'.repeat(40) },
  to: { ref: 'v1.1', sha: '2'.repeat(40) },
  traced_at: '2026-03-03T10:00:00Z',
  tickets,
  untraced: [],
  notices: [],
  ...fields,
});

/** The same text in every field that a ticket, a commit, code or a person fills. */
export function traceFullOf(text) {
  const override = { verb: 'waive', by: text, why: text, pull: 7, criterion: 1, set_aside: null };
  const criterion = row(text, 'partial', {
    reason: text,
    ref: text,
    evidence: [cited(text, text, [text])],
    tests: [{ name: text, path: text, result: 'passed' }],
  });
  const fields = { url: text, overrides: [override], commits: [commit(text, { author: text })] };
  return traceOf([ticket(text, text, [criterion], fields), ticket(text, '', [], { error: text, url: null })], {
    repository: text,
    from: { ref: text, sha: '1'.repeat(40) },
    untraced: [untraced(text, { author: text, paths: [text] })],
    notices: [text],
  });
}
