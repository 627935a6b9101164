import { isBinding } from '../domain/ticket.ts';
import { type Findings, type Question, rowDefaults, type Verdict } from '../domain/verdict.ts';
import { adviceOn, unexplainedSymbols } from './advice.ts';
import { NOT_IN_A_DIFF } from './criterion/kind.ts';
import { type LocatedChange, type LocatedTicket, locate } from './locate/locate.ts';
import { localShare } from './locate/match.ts';
import type { Search } from './locate/search.ts';
import { chanceOf, type MatchWeights } from './locate/weigh/chance.ts';
import { WEIGHTS } from './locate/weigh/weights.ts';
import { applyRules } from './rules/apply-rules.ts';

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

function ticketVerdicts(ticket: LocatedTicket, { index, code, added, question }: LocatedChange, weights: MatchWeights) {
  const fit =
    'stated' in ticket.fit ? chanceOf(ticket.fit.stated, weights.stated) : chanceOf(ticket.fit.prose, weights.prose);
  const lead = leadOf(ticket);
  const doubtful = { ...weights.alone, bias: weights.alone.bias - DOUBT_OF_ONE };
  const criteria = ticket.searches.map((search): Verdict => {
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
    const { flaw = null, checked, ...result } = applyRules(context, question.signals);
    const strength = result.status === 'evidenced' ? (checked ? 'checked' : 'matched') : null;
    return { id, number, text, origin, ...result, ...rowDefaults(), flaw, strength };
  });
  return { fit, verdicts: { key: ticket.ticket.key, title: ticket.ticket.title, criteria } };
}

/** Apart from `locate`, so that the benchmark can try other weights on what it found. */
export function verdictsFrom(located: LocatedChange, weights: MatchWeights): Findings {
  const decided = located.tickets.map((ticket) => ticketVerdicts(ticket, located, weights));
  const tickets = decided.map(({ verdicts }) => verdicts);
  return {
    tickets,
    unexplained: unexplainedSymbols(located, tickets),
    recommendations: decided.flatMap(({ verdicts, fit }) => adviceOn(verdicts, fit, located)),
  };
}

/** One verdict for each criterion, from the change and the signals alone. Pure and deterministic. */
export function verifyCriteria(question: Question): Findings {
  return verdictsFrom(locate(question), WEIGHTS);
}
