import type { Findings, Question, Verdict } from '../domain/verdict.ts';
import { adviceOn, unexplainedSymbols } from './advice.ts';
import { settle } from './rules/settle.ts';
import { type Study, study } from './study.ts';
import { chanceOf, type Model } from './weigh/model.ts';
import { MODEL } from './weigh/weights.ts';

export function decide(studied: Study, model: Model): Findings {
  const { index, question } = studied;
  const decided = studied.tickets.map((ticket) => {
    const fit = chanceOf(ticket.fit, model.fit);
    const criteria = ticket.searches.map((search): Verdict => {
      const { id, number, text, origin } = search.reading.criterion;
      const support = chanceOf(search.support, model.support);
      const hearing = { ...search, ticket, index, change: question.change, fit, support };
      return { id, number, text, origin, ...settle(hearing, question.signals) };
    });
    return { fit, verdicts: { key: ticket.ticket.key, title: ticket.ticket.title, criteria } };
  });
  const tickets = decided.map(({ verdicts }) => verdicts);
  return {
    tickets,
    unexplained: unexplainedSymbols(studied, tickets),
    recommendations: decided.flatMap(({ verdicts, fit }) => adviceOn(verdicts, fit, studied)),
  };
}

/** One verdict for each criterion, from the change alone. Pure and deterministic. */
export function verifyCriteria(question: Question): Findings {
  return decide(study(question), MODEL);
}
