import { isBinding } from '../domain/ticket.ts';
import type { Findings, Question, Verdict } from '../domain/verdict.ts';
import { adviceOn, unexplainedSymbols } from './advice.ts';
import { NOT_IN_A_DIFF } from './criterion/kind.ts';
import { localShare } from './locate/match.ts';
import type { Search } from './locate/search.ts';
import { chanceOf, type Model } from './locate/weigh/model.ts';
import { MODEL } from './locate/weigh/weights.ts';
import { settle } from './rules/settle.ts';
import { type Study, study, type TicketStudy } from './study.ts';

/** In log odds. Of a ticket's many criteria, one may well match a wrong change by chance. */
const DOUBT_OF_ONE = 2.5;

/** The ask of a prose ticket that the change matches best. */
function leadOf({ searches }: TicketStudy): Search | undefined {
  const asks = searches.filter(
    ({ reading: { criterion, kind } }) =>
      (criterion.origin === 'inferred' || criterion.origin === 'expected') && !NOT_IN_A_DIFF.includes(kind),
  );
  return asks.toSorted((a, b) => localShare(b.match) - localShare(a.match))[0];
}

function decideTicket(ticket: TicketStudy, { index, question }: Study, model: Model) {
  const fit =
    'stated' in ticket.fit ? chanceOf(ticket.fit.stated, model.stated) : chanceOf(ticket.fit.prose, model.prose);
  const lead = leadOf(ticket);
  const doubtful = { ...model.alone, bias: model.alone.bias - DOUBT_OF_ONE };
  const criteria = ticket.searches.map((search): Verdict => {
    const { id, number, text, origin } = search.reading.criterion;
    const alone = isBinding(origin) || origin === 'parent' ? chanceOf(search.alone, doubtful) : 0;
    const chances = { fit: Math.max(fit, alone), support: chanceOf(search.support, model.support) };
    const hearing = { ...search, ...chances, ticket, index, change: question.change, lead: search === lead };
    return { id, number, text, origin, ...settle(hearing, question.signals) };
  });
  return { fit, verdicts: { key: ticket.ticket.key, title: ticket.ticket.title, criteria } };
}

/** Apart from `study`, so that the benchmark can try other weights on what it found. */
export function decide(studied: Study, model: Model): Findings {
  const decided = studied.tickets.map((ticket) => decideTicket(ticket, studied, model));
  const tickets = decided.map(({ verdicts }) => verdicts);
  return {
    tickets,
    unexplained: unexplainedSymbols(studied, tickets),
    recommendations: decided.flatMap(({ verdicts, fit }) => adviceOn(verdicts, fit, studied)),
  };
}

/** One verdict for each criterion, from the change and the signals alone. Pure and deterministic. */
export function verifyCriteria(question: Question): Findings {
  return decide(study(question), MODEL);
}
