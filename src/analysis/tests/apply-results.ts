import { isBinding } from '../../domain/ticket.ts';
import { type RelatedTest, type Verdict, withTested } from '../../domain/verdict.ts';
import type { ParsedTicket } from '../criterion/parse.ts';
import { nameOf } from '../rules/wording.ts';
import type { KnownTest, TestFacts } from './test-facts.ts';
import { isCited, linkTests, type TestLink } from './test-links.ts';
import { asTestName } from './test-name.ts';

const MOST_LISTED = 10;
const CONFIDENCE = { failed: 0.9, passed: 0.8, doubt: 0.5 };
/** A test is in a criterion's own words from this share of them on. It takes more where its title has none. */
const OWN_WORDS = { withTitle: 0.25, inCode: 0.5 };
/** The share of its best score from which a failed test puts a criterion in doubt: with a passing test, and without. */
const DOUBT = { placed: [0.75, 0.3], unplaced: [0.5, 0] };

/** A row as the rules left it. */
export interface RowToTest {
  row: Verdict;
  /** The change may be its ticket's. The tests of another change share words with it only by chance. */
  related: boolean;
  /** It is `manual` for want of a sign that a passing test can give. */
  mayRise: boolean;
}

const hasPassed = ({ test }: TestLink): boolean => test.result === 'passed' && !test.hollow;
const hasFailed = ({ test }: TestLink): boolean => test.result === 'failed';

const isInOwnWords = ({ tie, words, titled }: TestLink): boolean =>
  tie === 'tag' || (titled > 0 ? words >= OWN_WORDS.withTitle : words >= OWN_WORDS.inCode);

function failureOf(test: KnownTest): string {
  const { message } = test;
  // A message is longer than a name may be, and its start says the most.
  return `The test ${asTestName(test)} failed${message ? ` with \`${message.replaceAll('`', "'")}\`` : ''}`;
}

function listed({ test: { name, path, result, hollow } }: TestLink): RelatedTest {
  return { name, path, result, ...(hollow && { hollow }) };
}

function contradicted(row: Verdict, { test }: TestLink): Verdict {
  const reason = `${failureOf(test)}.`;
  if (!isBinding(row.origin)) return { ...row, status: 'manual', basis: 'test', reason, confidence: CONFIDENCE.doubt };
  const flaw = { kind: 'failing-test', path: test.path, line: test.fact.node.line } as const;
  return { ...row, status: 'contradicted', basis: 'test', reason, confidence: CONFIDENCE.failed, flaw };
}

function doubted(row: Verdict, { test }: TestLink): Verdict {
  const reason = `${failureOf(test)}, and may be about it.`;
  return { ...row, status: 'manual', basis: 'test', reason, confidence: CONFIDENCE.doubt };
}

const columnOf = (links: readonly TestLink[][], test: number): TestLink[] => links.flatMap((row) => row[test] ?? []);

/** Pairing can be wrong, and a tick beside a red test is the worse mistake. `rivals` are the test's other links. */
function mayBeAbout({ score }: TestLink, rivals: readonly TestLink[], about: readonly TestLink[]): boolean {
  const isSure = ({ tie }: TestLink) => tie === 'sure' || tie === 'tag';
  const [proven = 0, unproven = 0] =
    DOUBT[rivals.some((rival) => isSure(rival) && isInOwnWords(rival)) ? 'placed' : 'unplaced'];
  const least = about.some((link) => isSure(link) && hasPassed(link)) ? proven : unproven;
  return score > 0 && score >= least * Math.max(...rivals.map((rival) => rival.score));
}

function provesIt(link: TestLink, { executed }: Verdict): boolean {
  const runsItsCode = link.ranCited ?? executed ?? link.test.calls.length > 0;
  return hasPassed(link) && runsItsCode && isInOwnWords(link);
}

/** One ticket's rows with the tests that are about them. A failure contradicts, and a pass settles a weak match. */
export function applyTestResults(
  { ticket, criteria }: ParsedTicket,
  rows: readonly RowToTest[],
  facts: TestFacts,
): Verdict[] {
  const subjects = criteria.map((parsed, at) => {
    const { row, related } = rows[at] as RowToTest;
    return { parsed, related, cited: row.status === 'missing' ? undefined : row.evidence[0] };
  });
  const links = linkTests(ticket.key, subjects, facts);
  return rows.map(({ row: ruled, mayRise }, at) => {
    const all = links[at] ?? [];
    const about = all
      .filter(({ tie }) => tie !== null)
      .sort(
        (a, b) =>
          Number(hasFailed(b)) - Number(hasFailed(a)) ||
          Number(hasPassed(b)) - Number(hasPassed(a)) ||
          b.score - a.score,
      );
    const cited = subjects[at]?.cited;
    const executed = facts.coverage.executed(cited);
    const evidence = ruled.evidence.filter(
      (each, place) => place === 0 || !all.some(({ test, tie }) => !tie && isCited(test, each)),
    );
    const row = { ...ruled, evidence, tests: about.slice(0, MOST_LISTED).map(listed), executed };
    const failed = about.find(hasFailed);
    if (failed && (failed.tie !== 'likely' || failed.titled > 0)) return withTested(contradicted(row, failed));
    const suspect =
      failed ?? all.find((link, test) => hasFailed(link) && mayBeAbout(link, columnOf(links, test), about));
    if (suspect) return withTested(row.status === 'evidenced' ? doubted(row, suspect) : row);
    const proof = mayRise && about.some((link) => provesIt(link, row));
    if (!proof || !cited) return withTested(row);
    const reason = `${nameOf(cited)} may serve it, and a test in its own words runs the changed code.`;
    return withTested({ ...row, status: 'evidenced', basis: 'test', reason, confidence: CONFIDENCE.passed });
  });
}
