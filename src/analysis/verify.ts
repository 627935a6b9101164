import { isBinding } from '../domain/ticket.ts';
import { type Findings, type Question, rowDefaults } from '../domain/verdict.ts';
import { adviceOn, unexplainedSymbols } from './advice.ts';
import { NOT_IN_A_DIFF } from './criterion/kind.ts';
import { type LocatedChange, type LocatedTicket, locate, type WordMatches } from './locate/locate.ts';
import { localShare } from './locate/match.ts';
import type { Search } from './locate/search.ts';
import { chanceOf, type MatchWeights } from './locate/weigh/chance.ts';
import { deliveryFeatures } from './locate/weigh/support.ts';
import { WEIGHTS } from './locate/weigh/weights.ts';
import { applyRules } from './rules/apply-rules.ts';
import { BARS } from './rules/context.ts';
import { applyTestResults, type RowToTest } from './tests/apply-results.ts';
import { notesOnReports } from './tests/report-notes.ts';
import { type TestFacts, testFactsOf } from './tests/test-facts.ts';

/** In log odds. Of a ticket's many criteria, one may well match a wrong change by chance. */
const DOUBT_OF_ONE = 2.5;

/** The ask of a prose ticket that the change matches best. */
function leadOf({ searches }: LocatedTicket): Search | undefined {
  const asks = searches.filter(
    ({ parsed: { criterion, kind } }) =>
      (criterion.origin === 'inferred' || criterion.origin === 'expected') && !NOT_IN_A_DIFF.includes(kind),
  );
  return asks.toSorted((a, b) => localShare(b.match) - localShare(a.match))[0];
}

function ticketVerdicts(ticket: LocatedTicket, located: LocatedChange, weights: MatchWeights, tests: TestFacts) {
  const { index, code, added, question } = located;
  const fit =
    'stated' in ticket.fit ? chanceOf(ticket.fit.stated, weights.stated) : chanceOf(ticket.fit.prose, weights.prose);
  const lead = leadOf(ticket);
  const doubtful = { ...weights.alone, bias: weights.alone.bias - DOUBT_OF_ONE };
  const rows = ticket.searches.map((search): RowToTest => {
    const { id, number, text, origin } = search.parsed.criterion;
    const alone = isBinding(origin) || origin === 'parent' ? chanceOf(search.alone, doubtful) : 0;
    const chances = { fit: Math.max(fit, alone), support: chanceOf(search.support, weights.support) };
    const context = {
      ...search,
      ...chances,
      ticket,
      index,
      code,
      added,
      change: question.change,
      lead: search === lead,
    };
    const { flaw = null, checked, weak = false, ...result } = applyRules(context, question.signals);
    const strength = result.status === 'evidenced' ? (checked ? 'checked' : 'matched') : null;
    // That the code is about the criterion is one chance, and that it then delivers is another.
    const delivers = strength && result.basis === 'match' ? chanceOf(deliveryFeatures(strength), weights.delivery) : 1;
    const confidence = Math.round(100 * result.confidence * delivers) / 100;
    const row = { id, number, text, origin, ...result, confidence, ...rowDefaults(), flaw, strength } as const;
    return { row, related: context.fit >= BARS.unrelated, mayRise: weak && !question.reports?.fromFork };
  });
  const criteria = applyTestResults(ticket, rows, tests);
  return { fit, verdicts: { key: ticket.ticket.key, title: ticket.ticket.title, criteria } };
}

/** Apart from `locate`, so that the benchmark can try other weights on what it found. */
export function verdictsFrom(located: LocatedChange, weights: MatchWeights): Findings {
  const tests = testFactsOf(located);
  const decided = located.tickets.map((ticket) => ticketVerdicts(ticket, located, weights, tests));
  const tickets = decided.map(({ verdicts }) => verdicts);
  return {
    tickets,
    unexplained: unexplainedSymbols(located, tickets),
    recommendations: [
      ...decided.flatMap(({ verdicts, fit }) => adviceOn(verdicts, fit, located)),
      ...notesOnReports(located.question.reports, tests, tickets),
    ],
  };
}

/** One verdict for each criterion, from the change, the signals and the reports alone. Pure and deterministic. */
export function verifyCriteria(question: Question, matches?: WordMatches): Findings {
  return verdictsFrom(locate(question, matches), WEIGHTS);
}
